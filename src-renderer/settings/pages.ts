import { Coins, Cpu, HardDrive, Lightbulb, Palette, Plug, Shield } from 'lucide-react'

export const SETTINGS_PAGES = [
  { type: 'models', icon: Cpu, label: 'Models' },
  { type: 'spending', icon: Coins, label: 'Spending' },
  { type: 'permissions', icon: Shield, label: 'Permissions' },
  { type: 'mcp', icon: Plug, label: 'MCP servers' },
  { type: 'snapshots', icon: HardDrive, label: 'Snapshots' },
  { type: 'learned', icon: Lightbulb, label: 'Learned' },
  { type: 'appearance', icon: Palette, label: 'Appearance' },
] as const
