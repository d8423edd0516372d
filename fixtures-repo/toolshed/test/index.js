// One process for all the suites is quicker than one for each.
import "./accounts.test.js";
import "./catalogue.test.js";
import "./files.test.js";
import "./lending.test.js";
import "./lockers.test.js";
import "./settings.test.js";
import "./tokens.test.js";
