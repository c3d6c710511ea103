const PROMPT =
  /(\b(password|passphrase|username|pin)\b.*:|[[(]y(es)?\/no?\b.*[\])](\s*[:?])?|press (any key|enter|return)\b.*|-- ?more ?--|\(END\))\s*$/i
const QUESTION = /([?:>]|[?:] *[[(].*[\])])\s*$/
const SECRET = /\b(pass(word|phrase|code)|secret|token|pin|otp|api[ _-]?key)\b/i

const BEFORE_WORD = /(?:^|[\s;&|(`'"/])/.source
const MAY_ASK = new RegExp(
  [
    `${BEFORE_WORD}(read|select|python[\\d.]*|node|ruby|perl|php|bash|sh|zsh)(?=[\\s'";]|$)`,
    /(^|[;&|(\n])\s*[\w.]*\/[\w./-]+(?=[\s;]|$)/.source,
    /\b(npm|pnpm|yarn|bun) (init|create|login|adduser)\b/.source,
    /\b(rm|cp|mv) +-[a-z]*i/.source,
    /\bgit (add|checkout|restore|stash|clean) .*(-p|-i|--patch|--interactive)\b/.source,
  ].join('|'),
)
/** Given a terminal, these watch for changes or listen for keys, and no longer finish alone. */
const LISTENS =
  /\b(vitest|jest|gradlew?|mvnw?|ffmpeg|npx|(npm|pnpm|yarn|bun) (?!init|create|login|adduser))\b/

/** A short list of unmistakable prompts. */
export function looksLikePrompt(lastLine: string): boolean {
  return PROMPT.test(lastLine.slice(-200))
}

/** A wider guess, for where a wrong one only shows a box to type in. */
export function looksLikeQuestion(lastLine: string): boolean {
  return looksLikePrompt(lastLine) || QUESTION.test(lastLine.slice(-200))
}

export function asksForSecret(lastLine: string): boolean {
  const end = lastLine.slice(-200)
  return SECRET.test(end) && !/y(es)?\/no?\b/i.test(end)
}

/** Whether a command is of a kind that asks on standard input: a script, `read`, `npm init`. It grants nothing. */
export function mayAskOnStdin(command: string): boolean {
  return MAY_ASK.test(command) && !LISTENS.test(command)
}

/** Whether a command has failed for want of standard input. */
export function missedStdin(output: string): boolean {
  return /EOFError|(stdin|input device) is not a (tty|terminal)|(requires|needs) an? (interactive|tty|terminal)/i.test(
    output.slice(-2000),
  )
}
