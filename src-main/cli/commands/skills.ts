import type { Command } from 'commander'

export function addSkillCommands(_program: Command): void {}
