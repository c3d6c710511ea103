/** Its colours are those of the Word export. A table's header is repeated on each page. */
export const PRINT_STYLE = `
/* A ligature would be copied and searched as one odd character. */
body {
  margin: 0;
  color: #1c1d24;
  font: 10.5pt / 1.5 system-ui, sans-serif;
  font-variant-ligatures: none;
  overflow-wrap: break-word;
  print-color-adjust: exact;
}
h1, h2, h3, h4, h5, h6 {
  margin: 1.3em 0 0.4em;
  color: #1f3864;
  font-size: 1em;
  line-height: 1.25;
  break-after: avoid;
  break-inside: avoid;
}
h1 { font-size: 1.9em; }
h2 { font-size: 1.4em; }
h3 { font-size: 1.15em; }
body > :first-child { margin-top: 0; }
p, ul, ol, pre, table, blockquote { margin: 0 0 0.8em; }
li > :is(ul, ol) { margin-bottom: 0; }
a { color: #2a5cc4; overflow-wrap: anywhere; }
code { font-family: ui-monospace, Consolas, Menlo, monospace; font-size: 0.9em; }
pre {
  padding: 0.6em 0.8em;
  background: #f4f5f7;
  overflow-wrap: anywhere;
  tab-size: 4;
  white-space: pre-wrap;
}
blockquote { padding-inline-start: 1em; border-inline-start: 2px solid #bfc7d3; color: #595959; }
hr { border: 0; border-top: 1px solid #bfc7d3; }
img { max-width: 100%; max-height: 85vh; }
table { width: 100%; border-collapse: collapse; table-layout: fixed; }
tr { break-inside: avoid; }
th, td { padding: 0.3em 0.55em; border-block: 1px solid #bfc7d3; text-align: start; vertical-align: top; }
th { background: #e9eef5; }
.notes { padding-top: 0.6em; border-top: 1px solid #bfc7d3; font-size: 0.85em; }
`
