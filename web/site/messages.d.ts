// What the page and its worker tell each other. The crate `reward_playground` has the same shapes.

interface Question {
  table: string;
  numbers: Record<string, number>;
  flags: string[];
  drop: string | null;
}

/** The worker takes the first table and the likeliest drop, if the text has none of those that are named. */
interface Job {
  text: string;
  question: Question;
  /** How many rolls to simulate. */
  rolls: number;
}

interface Loaded {
  report: string;
  line: number | null;
  tables: string[] | null;
}

interface Row {
  key: string;
  name: string;
  kind: string;
  chance: number;
  mean: number;
  exact: boolean;
}

interface Odds {
  variables: string[];
  flags: string[];
  drops: Row[];
}

type Point = [number, number];

interface Plots {
  totals: Point[];
  wait: Point[];
  exact: boolean;
}

/** By a row's key: in how many rolls it dropped, and how much in all. */
type Sums = Map<string, { hits: number; total: number }>;

type Answer =
  | { is: "loaded"; loaded: Loaded; table: string }
  | { is: "odds"; odds: Odds; drop: Row | undefined }
  | { is: "plots"; plots: Plots; drop: Row }
  | { is: "sample"; rolls: number; sums: Sums }
  | { is: "refusal"; reason: string }
  | { is: "done" };
