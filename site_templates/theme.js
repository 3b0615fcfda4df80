// Writes the theme around the article of a page that is stored without it.

/** @param {[markers: string[], before: string[], after: string[]][]} themes text and markers by turns */
function writeTheme(themes) {
  const { theme = "", values = "" } = document.currentScript?.dataset ?? {};
  const [markers, ...halves] = themes[Number(theme)];
  const own = JSON.parse(values);
  const [before, after] = halves.map((pieces) =>
    pieces.map((piece, at) => (at % 2 ? own[markers.indexOf(piece)] : piece)).join(""),
  );
  Object.assign(window, { reforgeFinish: () => document.write(after) });
  document.write(before);
}
