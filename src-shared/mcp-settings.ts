/** Adding, changing, switching and removing MCP servers. */
export const mcpSettingsOperations = {}
