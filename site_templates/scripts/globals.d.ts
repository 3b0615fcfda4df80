/** Material emits the document each time that it shows a page. */
declare const document$: { subscribe(next: () => void): void };

interface Window {
  reforgeData(value: unknown): void;
  reforgeSame(path: string): void;
  /** Set if another release's page is shown under this one's URL. */
  reforgeShared?: { release: string; place: string };
}
