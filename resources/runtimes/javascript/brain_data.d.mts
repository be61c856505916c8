// The types of what a game may want from brain_data.mjs. The rest of that file may change.

declare const data: {
  /** The scenario's. */
  name: string;
  width: number;
  height: number;
  edges: "walls" | "wrap" | "open";
  /** The turn limit. */
  turns: number;
  /** Its rows: "#" is a wall, "." is floor, and a digit is slow ground. Empty if all is floor. */
  map: string[];
  zones: { name: string; x: number; y: number; width: number; height: number }[];
  agents: {
    name: string;
    role: "hunter" | "prey" | "bystander";
    /** In cells, or 0 if it is unlimited. */
    sight: number;
    /** The cells that it covers, as offsets, when it faces N, E, S and W. */
    bodies: { cells: { x: number; y: number }[] }[];
  }[];
};
export default data;
