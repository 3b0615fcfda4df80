// All that a release has of a page which another release stores. It shows that page under its own URL.

(async () => {
  const { page = "", release = "", place = "" } = document.currentScript?.dataset ?? {};
  const response = location.protocol === "file:" ? null : await fetch(page).catch(() => null);
  if (!response?.ok) {
    // From a disk nothing can be fetched, so the stored page is told which release it stands for.
    const query = new URLSearchParams(location.search);
    query.set("release", release);
    query.set("place", place);
    return location.replace(`${page}?${query}${location.hash}`);
  }
  // Instant navigation would load this URL again, and find no page there.
  const html = (await response.text()).replace(/(?<=id="?__config\b[^<]*)"navigation\.instant"/, '""');
  const { state } = history;
  window.reforgeShared = { release, place };
  document.open();
  history.replaceState(state, "");
  document.write(html);
  document.close();
})();
