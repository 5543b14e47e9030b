export default function start(): Promise<unknown>;

export class Playground {
  static read(text: string): Playground;
  loaded(): string;
  odds(question: string): string;
  plots(question: string): string;
  sample(question: string, slice: number, rolls: number): string;
  free(): void;
}
