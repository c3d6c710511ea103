export const APPROVE = 'ControlOrMeta+Enter'
export const ALWAYS = 'ControlOrMeta+Shift+Enter'
export const DENY = 'ControlOrMeta+d'
export const EDIT = 'ControlOrMeta+e'
