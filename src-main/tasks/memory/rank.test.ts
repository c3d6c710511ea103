import { expect, test } from 'vitest'
import { rank } from './rank'

const ARCHIVE = [
  'The invoices in data/invoices.csv use a semicolon, and the file is Latin-1.',
  'The server listens on port 4711, which is set in config.yaml.',
  'The API wants a bearer token.',
  '发票的金额以分为单位。',
  '服务器的日志在晚上轮换。',
  'Счета хранятся в таблице платежей.',
  'Die Gebühren sind netto, und die Steuer fehlt.',
  'Die Bilder sind zu groß, und die Namen doppelt.',
  'データベースは読み取り専用です。',
  '고객번호는 여섯 자리입니다.',
  'Sales tax differs by state.',
].map((text, id) => ({ id, text, type: 'finding', subtask: 'a', created_at: 0 }))

test.each([
  ['Sum each invoice, and write the total to a file. The file must exist.', [0]],
  ['Document the ports in the README.', [1]],
  ['Check config.yaml', [1]],
  ['Call the API', [2]],
  ['统计所有发票的总数', [3]],
  ['Проверить таблицу', [5]],
  ['Die GEBUHR prüfen und die Summe bilden', [6]],
  ['データベースを調べます', [8]],
  ['고객번호를 정리하기', [9]],
  ['Work out the tax', [10]],
  ['Write a report on the rapid growth, and create the file.', []],
  ['((( *', []],
])('"%s" finds the entries %j', (query, ids) => {
  expect(rank(ARCHIVE, query).map(({ id }) => id)).toEqual(ids)
})

test('the entry with more of the words comes first', () => {
  expect(rank(ARCHIVE, 'a bearer for the server and its port').map(({ id }) => id)).toEqual([1, 2])
})
