import { expect, test } from 'vitest'
import { outline } from './outline'

async function read(path: string, source: string) {
  const found = await outline(path, Buffer.from(source))
  expect(found.errors).toEqual([])
  return {
    symbols: found.symbols.map(
      ({ line, lastLine, depth, kind, name, signature }) =>
        `${line}-${lastLine} ${'> '.repeat(depth)}${kind} ${name} | ${signature}`,
    ),
    imports: found.imports.flatMap(({ modules }) => modules).join(' '),
    exports: found.exports?.join(', '),
  }
}

test('TypeScript', async () => {
  const source = `import type { A } from './a'
import old = require('old')
export * from './all'
export * as ns from './ns'
export { b as c } from './b'
export interface Shape { size: { w: number }; area(): number }
@sealed
export default abstract class Box<T> extends Base {
  @logged()
  async open(
    force: boolean, // at any cost
  ): Promise<T> {
    const local = await import('./late')
    function inner() {}
  }
  close = (): void => {}
}
export const { x, y: [z = 1] } = point, twice = async (n: number) => n * 2
export namespace Inner { export type Id = string }
export declare function later(): void
enum Side { Left }
`
  expect(await read('a.ts', source)).toMatchInlineSnapshot(`
    {
      "exports": "* from ./all, ns, c, Shape, default (Box), x, z, twice, Inner, later",
      "imports": "./a old ./all ./ns ./b ./late",
      "symbols": [
        "6-6 interface Shape | interface Shape",
        "6-6 > field size | size: { w: number }",
        "6-6 > method area | area(): number",
        "8-17 class Box | abstract class Box<T> extends Base",
        "10-15 > method open | async open(force: boolean): Promise<T>",
        "14-14 > > function inner | function inner()",
        "16-16 > method close | close = (): void",
        "18-18 constant { x, y: [z = 1] } | const { x, y: [z = 1] } = point",
        "18-18 function twice | const twice = async (n: number)",
        "19-19 namespace Inner | namespace Inner",
        "19-19 > type Id | type Id = string",
        "20-20 function later | function later(): void",
        "21-21 enum Side | enum Side",
      ],
    }
  `)
})

test('TSX, and tests by their titles', async () => {
  const source = `export default function () { return <p>it's {x}</p> }
describe('the view', () => {
  const shown = 1
  it.each([1])('draws %s', () => {})
})
`
  expect(await read('a.tsx', source)).toMatchInlineSnapshot(`
    {
      "exports": "default",
      "imports": "",
      "symbols": [
        "1-1 function default | export default function ()",
        "2-5 test the view | describe 'the view'",
        "4-4 > test draws %s | it 'draws %s'",
      ],
    }
  `)
})

test('CommonJS', async () => {
  const source = `const { join } = require('path')
function Queue() {}
Queue.prototype.push = function (item) { const own = 1 }
exports.first = () => <b />
module.exports.second = 2
Object.defineProperty(exports, '__esModule', { value: true })
Object.defineProperty(exports, 'third', { get })
module.exports = { Queue, 'the-size': 3, pop() {} }
`
  expect(await read('a.cjs', source)).toMatchInlineSnapshot(`
    {
      "exports": "first, second, Queue, the-size, pop, third",
      "imports": "path",
      "symbols": [
        "2-2 function Queue | function Queue()",
        "3-3 function Queue.prototype.push | Queue.prototype.push = function (item)",
        "4-4 function exports.first | exports.first = ()",
        "8-8 method pop | pop()",
      ],
    }
  `)
})

test('Python', async () => {
  const source = `import os.path, numpy as np
from . import sibling
LIMIT: int = 3
@dataclass
class Point(Base):
    x: int
    @property
    async def norm(self) -> float:  # cached
        total = 0
        def step(): pass

def _hidden(): ...
`
  expect(await read('a.py', source)).toMatchInlineSnapshot(`
    {
      "exports": "LIMIT, Point",
      "imports": "os.path numpy .",
      "symbols": [
        "3-3 variable LIMIT | LIMIT: int = 3",
        "5-10 class Point | class Point(Base)",
        "6-6 > variable x | x: int",
        "8-10 > method norm | async def norm(self) -> float",
        "10-10 > > function step | def step()",
        "12-12 function _hidden | def _hidden()",
      ],
    }
  `)
  expect((await read('a.py', `${source}__all__ = ['_hidden']\n__all__ += ["more"]`)).exports).toBe(
    '_hidden, more',
  )
})

test('Go', async () => {
  const source = `package shop
import (
	"fmt"
	web "net/http"
)
const Open, closed = 1, 2
type Cart[T any] struct {
	Items []T
}
type Payer interface{ Pay() error }
func (c *Cart[T]) Add(item T) (int, error) {
	var local int
}
func (h hidden) Show() {}`
  expect(await read('a.go', source)).toMatchInlineSnapshot(`
    {
      "exports": "Open, Cart, Payer, Cart.Add",
      "imports": "fmt net/http",
      "symbols": [
        "6-6 constant Open, closed | const Open, closed = 1, 2",
        "7-9 struct Cart | type Cart[T any] struct",
        "8-8 > field Items | Items []T",
        "10-10 interface Payer | type Payer interface",
        "10-10 > method Pay | Pay() error",
        "11-13 method Add | func (c *Cart[T]) Add(item T) (int, error)",
        "14-14 method Show | func (h hidden) Show()",
      ],
    }
  `)
})

test('Rust', async () => {
  const source = `use std::fmt;
pub use crate::parts::{self, Wheel, Door as Gate};
#[derive(Debug)]
pub struct Car(u8);
pub(crate) enum Gear { Low(u8) }
pub trait Drive { fn go(&self); }
impl<T> Drive for Vec<T> {
    fn go(&self) { const LOCAL: u8 = 1; }
}
#[macro_export]
macro_rules! honk { () => {} }
mod tests { pub fn inner() {} }
`
  expect(await read('a.rs', source)).toMatchInlineSnapshot(`
    {
      "exports": "Car, Drive, honk, parts, Wheel, Gate",
      "imports": "std::fmt crate::parts::{self, Wheel, Door as Gate}",
      "symbols": [
        "4-4 struct Car | pub struct Car(u8)",
        "5-5 enum Gear | pub(crate) enum Gear",
        "5-5 > member Low | Low(u8)",
        "6-6 trait Drive | pub trait Drive",
        "6-6 > method go | fn go(&self)",
        "7-9 impl Drive for Vec<T> | impl<T> Drive for Vec<T>",
        "8-8 > method go | fn go(&self)",
        "11-11 macro honk | macro_rules! honk",
        "12-12 module tests | mod tests",
        "12-12 > function inner | pub fn inner()",
      ],
    }
  `)
})

test('Java', async () => {
  const source = `package shop;
import static java.util.List.*;
@Entity
public class Cart implements Sized {
  private int a, b;
  Cart() {}
  @Override
  public <T> int size(T of) throws Oops { int local; }
  public record Line(int count) {}
}
enum State { OPEN }
`
  expect(await read('Cart.java', source)).toMatchInlineSnapshot(`
    {
      "exports": "Cart",
      "imports": "java.util.List.*",
      "symbols": [
        "4-10 class Cart | public class Cart implements Sized",
        "5-5 > field a, b | private int a, b",
        "6-6 > constructor Cart | Cart()",
        "8-8 > method size | public <T> int size(T of) throws Oops",
        "9-9 > record Line | public record Line(int count)",
        "11-11 enum State | enum State",
        "11-11 > member OPEN | OPEN",
      ],
    }
  `)
})

test.each([
  ['a.cs', 'using System.IO;\nnamespace N { public class A { int B { get; } } }', 'System.IO', 'N A B'],
  ['a.cpp', '#include <map>\nclass A { int b(); };\nchar *A::c() { int local; }', 'map', 'A b A::c'],
  ['Rakefile', 'require "json"\nmodule A\n  def self.b; end\nend', 'json', 'A b'],
  ['a.php', '<?php\nuse App\\User;\nclass A { const B = 1; function c() {} }', 'App\\User', 'A B c'],
  ['deploy', '#!/usr/bin/env bash\nsource ./lib.sh\nup() { [ "$1" == x ]; }', './lib.sh', 'up'],
  ['a.CSS', '@import url("b.css");\n@media print { .a { top: 0 } }', 'b.css', '@media print .a'],
])('%s', async (path, source, module, names) => {
  const { imports, symbols, errors } = await outline(path, Buffer.from(source))
  expect([imports[0]?.modules, symbols.map(({ name }) => name).join(' '), errors]).toEqual([
    [module],
    names,
    [],
  ])
})
