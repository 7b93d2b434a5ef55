export { open } from "./other.js";
