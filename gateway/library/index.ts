export { type ErrorCode, PulsiftError } from "../../services/domain/error.ts";
