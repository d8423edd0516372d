import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { nextLoanNumber, Waitlists, Wallets } from "./accounts.js";
import * as catalogue from "./catalogue.js";
import * as chores from "./chores.js";
import { FolderTable } from "./disk.js";
import { Refusal } from "./errors.js";
import { listGuides, readGuide } from "./guides.js";
import { Html } from "./html.js";
import * as library from "./library.js";
import * as lending from "./loans.js";
import { LockerBank } from "./lockers.js";
import { Mutex } from "./mutex.js";
import { openingHours, Outbox } from "./outbox.js";
import * as pages from "./pages.js";
import { gatewaySettings, readPaymentNotice } from "./payments.js";
import { connect } from "./rqlite.js";
import * as settings from "./settings.js";
import * as statistics from "./statistics.js";
import * as tokens from "./tokens.js";

const env = process.env;
const home = path.resolve(env.TOOLSHED_HOME ?? "data");
const issuers = JSON.parse(await readFile(path.join(home, "issuers.json"), "utf8"));
const session = settings.sessionSettings(env);
const gateway = gatewaySettings(env);
const mail = settings.mailSettings(env);
const bank = settings.lockerSettings(env);
const db = connect(settings.databaseSettings(env));

const [loans, members, counters] = ["loans", "members", "counters"].map(table);
const wallets = new Wallets(table("wallets"));
const waitlists = new Waitlists(table("waitlists"));
const outbox = new Outbox({ deliver: (letters) => post(mail, { from: mail.sender, letters }) });
const lockers = new LockerBank({ run: (command) => post(bank, { command }) }, bank?.doors ?? 0);
const board = { mutex: new Mutex(), freshUntil: 0 };
const numbering = new Mutex();

function table(name) {
  return new FolderTable(path.join(home, name));
}

async function post({ endpoint, authorization }, value) {
  const body = JSON.stringify(value);
  const response = await fetch(endpoint, { method: "POST", headers: { authorization }, body });
  if (!response.ok) {
    throw new Error(`${endpoint} answered ${response.status}`);
  }
  return response.text();
}

async function everything(from) {
  const ids = await from.ids();
  return new Map(await Promise.all(ids.map(async (id) => [id, await from.get(id)])));
}

const allLoans = async () => [...(await everything(loans)).values()];
const loansOf = async (id) => (await allLoans()).filter((loan) => loan.memberId === id);
const param = (request, name) => new URL(request.url).searchParams.get(name) ?? "";
const bearer = (request) => (request.headers.get("authorization") ?? "").replace(/^Bearer /, "");
const caller = (request) => tokens.readSession(bearer(request), session.secret);

function staff(handler) {
  return (request) => {
    if (!tokens.readStaffCard(bearer(request), issuers.trust).includes("desk")) {
      throw new Refusal(403, "This is for desk staff");
    }
    return handler(request);
  };
}

async function loanIn(request, memberId) {
  const number = param(request, "loan");
  const loan = lending.parseLoanNumber(number) && (await loans.get(number));
  if (!loan || (memberId !== undefined && loan.memberId !== memberId)) {
    throw new Refusal(404, "No such loan");
  }
  return loan;
}

const routes = {
  "GET /": () => pages.banner(),
  "GET /hours": () => openingHours(board, db),
  "GET /tools": async (request) => Object.fromEntries(await catalogue.searchTools(db, request)),
  "GET /brands": (request) => catalogue.suggestBrands(db, param(request, "q")),
  "GET /tool": async (request) => {
    const tool = await catalogue.toolByBarcode(db, param(request, "barcode"));
    const out = (await allLoans()).some((loan) => loan.toolId === tool.id && !loan.closed);
    return pages.toolCard(tool, !out);
  },
  "GET /manual": (request) => library.downloadManual(request, home),
  "GET /photos": (request) => library.listPhotos(request, home),
  "GET /guides": () => promisify(listGuides)(home),
  "GET /guide": (request) => readGuide(request, home),
  "POST /sign-in": async (request) => {
    const { memberId } = tokens.readResidentToken(await request.text(), issuers.council);
    return { token: tokens.issueSession(memberId, session.secret, session.seconds) };
  },
  "GET /loans": async (request) => pages.loanList(await loansOf(caller(request)), true),
  "GET /loan": async (request) =>
    lending.describeLoan(await loansOf(caller(request)), param(request, "loan"), Date.now()),
  "POST /renew": async (request) => {
    const loan = await loanIn(request, caller(request));
    return loans.set(loan.number, lending.renew(loan, Date.now()));
  },
  "POST /collect": async (request) =>
    lockers.collect((await loanIn(request, caller(request))).number),
  "POST /waitlist": (request) => waitlists.join(param(request, "tool"), caller(request)),
  "DELETE /wish": (request) => catalogue.withdrawWish(db, caller(request), param(request, "title")),
  "POST /payments": async (request) => {
    const payment = readPaymentNotice(await request.text(), gateway);
    return wallets.topUp(payment.memberId, payment.cents, payment.reference);
  },
  "POST /doors": async (request) => {
    console.log(`Door ${tokens.readDoorReport(await request.text(), issuers.lockers)} was shut`);
  },
  "POST /desk/lend": staff(async (request) => {
    const memberId = param(request, "member");
    const member = await members.get(memberId);
    if (!member || lending.allowance(member, await loansOf(memberId)) === 0) {
      throw new Refusal(409, "This member cannot borrow now");
    }
    const { id, title } = await catalogue.toolByBarcode(db, param(request, "barcode"));
    const number = await nextLoanNumber(numbering, counters, String(new Date().getFullYear()));
    const due = Date.now() + 7 * 86_400_000;
    await loans.set(number, { number, memberId, toolId: id, title, due, renewals: 0, closed: false });
    return { number };
  }),
  "POST /desk/return": staff(async (request) => {
    const loan = await loanIn(request);
    if (loan.closed) {
      throw new Refusal(409, "This loan is over");
    }
    await loans.set(loan.number, { ...loan, closed: true });
    const fee = lending.lateFee(loan, await members.get(loan.memberId), Date.now());
    const owed = await wallets.charge(loan.memberId, fee);
    return { owed, next: await waitlists.callNext(String(loan.toolId)) };
  }),
  "POST /desk/locker": staff(async (request) => lockers.deposit((await loanIn(request)).number)),
  "GET /desk/lockers": staff(() => lockers.audit()),
  "GET /desk/shelf": staff((request) => catalogue.shelfValue(db, request)),
  "POST /desk/repair": staff((request) => library.saveRepairNote(request, home)),
  "DELETE /desk/photo": staff((request) => library.deletePhoto(request, home)),
  "POST /desk/extend": staff(async () => chores.extendAll(loans, await allLoans(), 1)),
  "POST /desk/export": staff(async () => chores.exportLoans(home, await allLoans())),
  "GET /desk/statistics": staff(async () => {
    const days = await db.query("SELECT date, lent, returned FROM days ORDER BY date");
    return Object.fromEntries(Object.entries(statistics).map(([name, of]) => [name, of(days, 5)]));
  }),
  "POST /desk/close": staff(async () => {
    const [everyone, all] = [await everything(members), await allLoans()];
    const due = lending.dueSoon(all, Date.now());
    outbox.letters.push(...due.map((loan) => lending.reminder(everyone, loan)));
    await chores.anonymise(loans, all, Date.now());
    await chores.backUp(home, new Date().toISOString().slice(0, 10));
    return chores.pruneBackups(home, 14);
  }),
};

async function respond(request) {
  const route = routes[`${request.method} ${new URL(request.url).pathname}`];
  const result = route ? await route(request) : new Response("Not found", { status: 404 });
  if (result instanceof Html) {
    return new Response(result.markup, { headers: { "content-type": "text/html" } });
  }
  return result instanceof Response ? result : Response.json(result ?? null);
}

const server = createServer(async (incoming, outgoing) => {
  try {
    const { method, headers, url } = incoming;
    const body = method === "POST" ? await buffer(incoming) : undefined;
    const response = await respond(new Request(`http://toolshed${url}`, { method, headers, body }));
    const bytes = Buffer.from(await response.arrayBuffer());
    outgoing.writeHead(response.status, Object.fromEntries(response.headers)).end(bytes);
  } catch (error) {
    if (error instanceof Refusal) {
      outgoing.writeHead(error.status).end(error.message);
    } else {
      console.error(error);
      outgoing.writeHead(error.code === "ENOENT" ? 404 : 500).end();
    }
  }
});

if (!(await chores.waitUntil(() => db.query("SELECT 1").then(Boolean, () => false), sleep))) {
  throw new Error("The database does not answer");
}
const interval = setInterval(() => outbox.flush().catch(console.error), 60_000);
outbox.timer = { stop: () => clearInterval(interval) };
server.listen(Number(env.PORT ?? 8080));
process.once("SIGTERM", () => {
  server.close();
  console.log("Letters left unsent for:", outbox.shutDown());
});
