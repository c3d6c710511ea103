export const TIERS = [
  {
    value: 1,
    label: 'Checks',
    hint: 'The expected files exist, changed files parse, and the check command passes.',
  },
  { value: 2, label: 'A model', hint: 'The checks, and then an independent model reads the files.' },
  { value: 3, label: 'A vote', hint: 'The checks, and then several verifiers read the files and vote.' },
]
