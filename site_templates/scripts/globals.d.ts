/** Material emits the document each time that it shows a page. */
declare const document$: { subscribe(next: () => void): void };

interface Window {
  reforgeData(value: unknown): void;
}
