export async function ripgrepPath(): Promise<string> {
  // A program cannot be started from inside the packed app.
  return (await import('@vscode/ripgrep')).rgPath.replace(/\.asar(?=[\\/])/, '.asar.unpacked')
}
