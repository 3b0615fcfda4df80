// Writes the parts of the theme that a page is stored without: the first at once, and one for each call.

/**
 * @param {[markers: string[], parts: string[][]][]} themes each part has text and markers by turns
 * @param {boolean} whole whether the page has nothing but its article
 */
function writeTheme(themes, whole) {
  const [theme, ...values] = JSON.parse(document.currentScript?.dataset.values ?? "");
  const [markers, parts] = themes[theme];
  const reforgeTheme = () => {
    const html = parts
      .shift()
      ?.map((piece, at) => (at % 2 ? values[markers.indexOf(piece)] : piece))
      .join("");
    // Instant navigation would load such a page again after Back, and find no theme in it.
    if (html)
      document.write(whole || window.reforgeShared ? html.replace('"navigation.instant"', '""') : html);
  };
  Object.assign(window, { reforgeTheme });
  reforgeTheme();
}
