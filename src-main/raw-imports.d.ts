declare module '*.md?raw' {
  const text: string
  export default text
}

declare module '*.sql?raw' {
  const text: string
  export default text
}

declare module '*.sh?raw' {
  const text: string
  export default text
}

declare module '*.yaml?raw' {
  const text: string
  export default text
}
