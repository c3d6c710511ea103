const PROMPT =
  /(\b(password|passphrase|username|pin)\b.*:|[[(]y(es)?\/no?\b.*[\])](\s*[:?])?|press (any key|enter|return)\b.*|-- ?more ?--|\(END\))\s*$/i
const QUESTION = /([?:>]|[?:] *[[(].*[\])])\s*$/
const SECRET = /\b(pass(word|phrase|code)|secret|token|pin|otp|api[ _-]?key)\b/i

/** Where a command's name stands: at the start, after an operator or `sh -c`, and past variables, wrappers and folders. */
const NAME =
  /(?:^|[;&|({\n]|-l?c +['"]|\b(?:then|do|else) ) *(?:(?:\w+=[^\s;&|({]*|env|time|exec|timeout \w+) +)*(?:[\w./-]*\/)?/
    .source
const READS = new RegExp(`${NAME}read `)
/** Given a terminal, these and the scripts that they run watch for changes or listen for keys, and no longer finish. */
const LISTENS = new RegExp(
  [
    /\b(vitest|jest)(?![\w-]|\.config)|\s--watch/.source,
    `${NAME}(vite|nodemon|gradlew?|mvnw?|sbt|ffmpeg|docker|docker-compose|podman|turbo|nx|lerna|p?npx|bunx)(?![\\w.-])`,
    `${NAME}(npm|pnpm|yarn|bun|make|just)(?![\\w.-])(?! +(run +)?(init|create|login|adduser|setup|configure)\\b)`,
  ].join('|'),
)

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

/** Any command may, but for those that would only listen there. It grants nothing. */
export function mayAskOnStdin(command: string): boolean {
  return READS.test(command) || !LISTENS.test(command)
}

/** Whether a command has failed for want of standard input. */
export function missedStdin(output: string): boolean {
  return /EOFError|(stdin|input device) is not a (tty|terminal)|(requires|needs) an? (interactive|tty|terminal)/i.test(
    output.slice(-2000),
  )
}
