export const DEFAULT_SURVEY = "default";
