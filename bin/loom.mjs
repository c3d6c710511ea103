#!/usr/bin/env node
// A command that was linked from a checkout may still point here.
import './loom.cjs'
