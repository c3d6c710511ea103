import { demand, type Job } from '../job'

export const CONVERSATION: Job[] = [
  {
    name: 'second-turn',
    files: { 'booking.txt': 'Hall, Friday evening.\nReference: QX-7204\n' },
    turns: ['What is the reference in booking.txt?', 'Save just that in a new file, reference.txt.'],
    check: (outcome) => outcome.holds('reference.txt', 'QX-7204'),
  },
  {
    name: 'standing-request',
    files: {},
    turns: [
      'From now on, every file that you create must have DRAFT as its first line. There is nothing to do yet.',
      'Create shopping.txt, which lists milk and bread.',
    ],
    check(outcome) {
      const text = outcome.text('shopping.txt')
      demand(/^DRAFT *\r?\n/.test(text), 'The first line of shopping.txt is not DRAFT.')
      demand(/milk/i.test(text) && /bread/i.test(text), 'shopping.txt does not list milk and bread.')
    },
  },
]
