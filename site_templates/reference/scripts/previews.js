// A link to a symbol shows its signature and brief on hover or focus.

const PREVIEW_DELAY = 250;

/**
 * @param {string} folder from the site's root
 * @param {string} url
 */
async function previewData(folder, url) {
  const count = await loadData(`${folder}/count.js`);
  return (await loadData(`${folder}/${crc32(url) % count}.js`))[url];
}

/**
 * @param {string} mount
 * @param {string} url from the mount
 */
async function previewOf(mount, url) {
  const notice = releaseNotice();
  const found = await (notice
    ? releasePreview(notice, mount + url)
    : previewData(`${mount}reforge/previews`, url));
  if (!found) return null;
  const [kind, qualified, signature, brief] = found;
  return element(
    "div",
    { id: "rf-preview", class: "rf-preview md-typeset", role: "tooltip" },
    element("p", {}, element("span", { class: "rf-kicker" }, kind), " ", element("b", {}, qualified)),
    ...(signature ? [element("code", {}, signature)] : []),
    ...(brief ? [element("p", {}, brief)] : []),
  );
}

/**
 * @param {HTMLElement} preview
 * @param {Element} link
 */
function placePreview(preview, link) {
  const box = link.getBoundingClientRect();
  const fitsBelow = box.bottom + preview.offsetHeight + 8 < innerHeight;
  preview.style.top = `${fitsBelow ? box.bottom + 4 : box.top - preview.offsetHeight - 4}px`;
  preview.style.left = `${Math.max(8, Math.min(box.left, innerWidth - preview.offsetWidth - 24))}px`;
}

onPage((signal) => {
  const mount = currentMount();
  if (mount === null || !document.querySelector(".rf-page > .rf-reference")) return;
  const base = siteUrl(`./${mount}`);
  /** @type {HTMLAnchorElement | null} */
  let current = null;

  const hide = () => {
    current?.removeAttribute("aria-describedby");
    current = null;
    document.body.classList.remove("rf-previewing");
    document.getElementById("rf-preview")?.remove();
  };
  /** @param {Event} event */
  const consider = async ({ target }) => {
    if (!(target instanceof Element) || target.closest(".rf-preview")) return;
    const link = target.closest(".rf-page a[href]:not(.rf-member > h3 .rf-name, .rf-source, .headerlink)");
    if (link === current) return;
    hide();
    if (!(link instanceof HTMLAnchorElement) || !link.href.startsWith(base)) return;
    current = link;
    document.body.classList.add("rf-previewing");
    await new Promise((resolve) => setTimeout(resolve, PREVIEW_DELAY));
    const preview = link === current && (await previewOf(mount, decodeURI(link.href.slice(base.length))));
    if (link !== current) return;
    if (!preview) return document.body.classList.remove("rf-previewing");
    document.getElementById("rf-preview")?.remove();
    document.body.append(preview);
    link.setAttribute("aria-describedby", preview.id);
    placePreview(preview, link);
  };
  for (const type of ["pointerover", "focusin"]) document.addEventListener(type, consider, { signal });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && hide(), { signal });
  addEventListener("wheel", hide, { signal, passive: true });
  signal.addEventListener("abort", hide);
});
