// What surrounds every page: the masthead, and the routing from the address to a page.

import { address, announce, config, fill, h, latest } from "kindof/dom";
import { locale, t } from "kindof/i18n";
import { searchBox } from "kindof/search";

const root = document.documentElement;

function settings() {
  const setLocale = ({ target }) => {
    localStorage.setItem("kindof.locale", target.value);
    location.reload();
  };
  const flipTheme = () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.style.colorScheme = (root.style.colorScheme || system) === "dark" ? "light" : "dark";
    localStorage.setItem("kindof.theme", root.style.colorScheme);
  };
  const options = Object.entries(config.locales).map(([code, { language }]) =>
    h("option", { value: code, lang: code, selected: code === locale }, language),
  );
  return h(
    "div.settings",
    h("select", { "aria-label": t("frame.language"), onchange: setLocale }, options),
    h("button.theme", { "aria-label": t("frame.theme"), title: t("frame.theme"), onclick: flipTheme }),
  );
}

/** True for a plain key press that is meant for the page and not for a field or a dialog. */
const isShortcut = (event) =>
  !(event.ctrlKey || event.metaKey || event.altKey || event.target.closest("input, textarea, select, dialog"));

/**
 * `pages` maps the first part of an address to a function from the second to {title, body, onkey}.
 * `tabs` are those that the masthead links to.
 */
export function start(pages, tabs) {
  root.lang = locale;
  root.style.colorScheme = localStorage.getItem("kindof.theme") ?? "";
  const search = searchBox({
    label: t("search.label"),
    choose: (hit) => (location.hash = address("term", hit.id)),
    otherwise: pages.new && ((text) => (location.hash = address("new", text))),
  });
  const nav = h("nav", tabs.map((tab) => h("a", { href: `#/${tab}` }, t(`nav.${tab}`))));
  const main = h("main", { tabindex: -1 });
  const brand = h("a.brand", { href: "#/" }, "kind", h("i", "of"));
  fill(
    document.body,
    h("header.masthead", h("div", brand, search, nav, settings())),
    main,
    h("div", { id: "status", role: "status" }),
  );

  const load = latest(async (name, key) => {
    try {
      return await pages[name](decodeURIComponent(key));
    } catch (error) {
      return { title: t("frame.failed"), body: [h("h1", t("frame.failed")), h("p.lead", error.message)] };
    }
  });
  let page;
  async function show() {
    const [, wanted, key = ""] = location.hash.split("/");
    const name = Object.hasOwn(pages, wanted) ? wanted : tabs[0];
    page = null;
    main.ariaBusy = true;
    page = await load(name, key);
    main.ariaBusy = false;
    document.title = `${page.title} · kindof`;
    for (const tab of nav.children) tab.ariaCurrent = tab.hash === `#/${name}` ? "page" : null;
    fill(main, page.body);
    if (!search.querySelector(":focus")?.value) main.focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  addEventListener("hashchange", show);
  addEventListener("unhandledrejection", ({ reason }) => announce(h("strong.failure", reason.message)));
  addEventListener("keydown", (event) => {
    if (!isShortcut(event)) return;
    if (event.key !== "/") return page?.onkey?.(event);
    event.preventDefault();
    search.querySelector("input").focus();
  });
  show();
}
