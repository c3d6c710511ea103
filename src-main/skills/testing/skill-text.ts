/** A SKILL.md. `more` is further lines of front matter. */
export function skillText(name: string, body = `The steps of ${name}.`, more = ''): string {
  return `---\nname: ${name}\ndescription: For ${name} work.\n${more}---\n\n${body}\n`
}
