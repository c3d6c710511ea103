import type { Command } from 'commander'

export function addMcpServeCommands(_program: Command): void {}
