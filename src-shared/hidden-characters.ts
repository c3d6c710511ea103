/** Controls, bidi marks, zero-width characters and odd spaces. Tabs, line breaks and plain spaces are left. */
export const HIDDEN_CHARACTER = /(?![\t\n ])[\p{Cc}\p{Cf}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]/u
