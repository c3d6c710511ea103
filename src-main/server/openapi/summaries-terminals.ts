export const TERMINAL_SUMMARIES = {
  'terminals.list': "List the user's terminals",
  'terminals.open': "Start the user's shell in a workspace, with no sandbox and no undo",
  'terminals.busy': 'List the terminals in which a program runs',
  'terminals.read': 'Wait for the output of some terminals after an offset',
  'terminals.write': 'Type in a terminal',
  'terminals.resize': "Set a terminal's size",
  'terminals.restart': 'Start a new shell in a terminal whose shell has exited',
  'terminals.close': 'End a terminal and its processes',
  'input.send': 'Type a line, Ctrl+D or Ctrl+C to a running command',
}
