// The source of the served app: kindof's JSON API.

import { t } from "kindof/i18n";

export async function request(path, options) {
  const response = await fetch(path, options).catch(() => {
    throw new Error(t("frame.offline"));
  });
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({ error: response.statusText }));
  throw new Error(error);
}

export async function get(name, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value != null);
  return (await request(`api/${name}?${new URLSearchParams(given)}`)).json();
}

export async function post(name, value) {
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(value) };
  return (await request(`api/${name}`, options)).json();
}

export const search = (q) => get("search", { q });
export const term = (id) => get("term", { id });
export const children = (id, offset) => get("children", { id, offset });
