import { extname } from 'node:path'

const RUNNABLE = ['.js', '.mjs', '.ts']
const NEARLY = ['.cjs', '.mts', '.cts', '.jsx', '.tsx']

const OTHERS: Record<string, string> = {
  Python: '.py .pyw .ipynb',
  'a shell language': '.sh .bash .zsh .fish .ps1 .bat .cmd',
  Ruby: '.rb',
  Perl: '.pl',
  PHP: '.php',
  Lua: '.lua',
  R: '.r',
  Julia: '.jl',
  Go: '.go',
  Rust: '.rs',
  Java: '.java .jar',
  Kotlin: '.kt .kts',
  Swift: '.swift',
  'C#': '.cs',
  'C or C++': '.c .cc .cpp',
  'machine code': '.exe',
}

/** How a Python class states a tool's name: as an attribute, or as a property. */
const PYTHON_NAME =
  /^ {4}(?:name(?:: str)? ?= ?|def name\(self\)[^\n]{0,20}\n {8}return )["']([\w-]{1,64})["']/m

/** `unsure`: its first line tells. Undefined for helpers, types, data and docs. */
export function kindOf(name: string): 'runnable' | 'other' | 'unsure' | undefined {
  if (/^[_.]|\.d\.[cm]?ts$/i.test(name)) return undefined
  const ending = extname(name)
  if (RUNNABLE.includes(ending)) return 'runnable'
  if (ending === '') return 'unsure'
  return languageOf(name) || [...RUNNABLE, ...NEARLY].includes(ending.toLowerCase()) ? 'other' : undefined
}

/** For a file that looks like a tool, and that Loom does not run. */
export function whyNotRunnable(file: string): string {
  const language = extname(file) === '' ? 'a script for another program' : languageOf(file)
  if (!language) return `${file} is not loaded, as a tool's file must end in .js, .mjs or .ts. Rename it.`
  const what = extname(file) === '' ? language : `written in ${language}`
  return `${file} is ${what}, and Loom runs only tools in JavaScript or TypeScript. Its dependencies are not installed. To use it, port it to a .js, .mjs or .ts file.`
}

export function nameInOtherLanguage(file: string, code: string): string | null {
  return (languageOf(file) === 'Python' && PYTHON_NAME.exec(code)?.[1]) || null
}

function languageOf(file: string): string | undefined {
  const ending = extname(file).toLowerCase()
  return Object.entries(OTHERS).find(([, endings]) => endings.split(' ').includes(ending))?.[0]
}
