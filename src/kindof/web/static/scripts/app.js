// The app that `kindof serve` shows.

import { changesPage } from "kindof/changes";
import { evidencePanel } from "kindof/evidence";
import { start } from "kindof/frame";
import { newTermPage, placePage } from "kindof/place";
import { reviewPage } from "kindof/review";
import { termPage } from "kindof/term";
import { treePage } from "kindof/tree";

start(
  {
    browse: treePage,
    term: (id) => termPage(id, evidencePanel),
    new: newTermPage,
    place: placePage,
    review: reviewPage,
    changes: changesPage,
  },
  ["browse", "place", "review", "changes"],
);
