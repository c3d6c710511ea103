/** For a command that Loom suggests. A name from a server or a folder's config must stay one word in any shell. */
export function pasteable(name: string, placeholder: string): string {
  if (/^[\w/][\w.:/@+-]*$/.test(name)) return name
  return /^[\w/][\p{L}\p{N}_.:/@+\\ -]*$/u.test(name) ? `'${name}'` : placeholder
}
