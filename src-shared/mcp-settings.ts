export const MAX_TIMEOUT_SECONDS = 86_400

/** Adding, changing, switching and removing MCP servers. */
export const mcpSettingsOperations = {}
