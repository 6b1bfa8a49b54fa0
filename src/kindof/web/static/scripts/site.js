// The static site: browsing alone.

import { start } from "kindof/frame";
import { termPage } from "kindof/term";
import { treePage } from "kindof/tree";

start({ browse: treePage, term: termPage }, ["browse"]);
