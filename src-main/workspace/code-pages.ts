const SAMPLE_BYTES = 8192
const WESTERN = 'windows-1252'

/** The detector is unsure of short texts, and most such files are Western. */
const WESTERN_HEAD_START = 15

/** Files that the detector gives these names are saved in their wider Windows relatives. */
const WIDER: Record<string, string[]> = {
  'ISO-8859-1': [WESTERN],
  'ISO-8859-2': ['windows-1250', 'ISO-8859-2'],
  'ISO-8859-9': ['windows-1254'],
}

/** What the wrong code page makes of words. */
const GARBLE = new RegExp(
  [
    /[\x80-\x9f\ufffd\p{Co}]/u,
    /(?<=\p{L})(?![\0-\x7f´€£°®™²])[\p{S}\p{No}¶§¿¡](?=\p{L})/u,
    /(?<=[À-ž]{2})[À-ž]/u,
    /(?<=[a-zA-Z])(?!\p{sc=Latin}|µ)\p{L}|(?!\p{sc=Latin}|µ)\p{L}(?=[a-zA-Z])/u,
    /(?<=\p{Ll})(?![A-Z])\p{Lu}/u,
    /[\uff61-\uff9f]/u,
  ]
    .map((pattern) => pattern.source)
    .join('|'),
  'gu',
)

/** The code pages that these bytes may be in, the likeliest first. The last one holds any bytes. */
export async function likelyCodePages(bytes: Buffer): Promise<string[]> {
  const [{ analyse }, { default: iconv }] = await Promise.all([import('chardet'), import('iconv-lite')])
  const sample = telltaleLines(bytes)
  const confidences = new Map([[WESTERN, WESTERN_HEAD_START]])
  for (const match of analyse(sample).reverse()) {
    for (const name of WIDER[match.name] ?? [match.name]) {
      confidences.set(name, match.confidence + (name === WESTERN ? WESTERN_HEAD_START : 0))
    }
  }
  const ranked = [...confidences]
    .filter(([name]) => !/^(UTF|ASCII|ISO-2022)/.test(name) && iconv.encodingExists(name))
    .map(([name, confidence]) => ({
      name,
      confidence,
      garble: iconv.decode(sample, name).match(GARBLE)?.length ?? 0,
    }))
    .sort((a, b) => a.garble - b.garble || b.confidence - a.confidence)
  return [...ranked.map(({ name }) => name), 'ISO-8859-1']
}

/** Lines of plain ASCII, such as code, say nothing about the code page and would drown the rest. */
function telltaleLines(bytes: Buffer): Buffer {
  const text = bytes.toString('latin1')
  const high = /[\x80-\xff][^\n]{0,2000}/g
  let sample = ''
  for (let match = high.exec(text); match && sample.length < SAMPLE_BYTES; match = high.exec(text)) {
    const lead = text.slice(Math.max(0, match.index - 40), match.index)
    sample += `${lead.slice(lead.lastIndexOf('\n') + 1)}${match[0]}\n`
  }
  return Buffer.from(sample, 'latin1')
}
