// Shows a report as part of this document, with its downloads.

const OTHER_FORMATS = { html: "Save page", csv: "Save table", svg: "Save chart" };

let lastReport;

/** `how` is the method of `history` that notes the report, if it is not noted there yet. */
function showReport(report, how) {
  const page = report.render("report.html");
  const signal = showScreen("reading");
  if (report !== lastReport) lastReport?.free();
  lastReport = report;
  if (how) changeHistory(how, { report: true }, location.href);
  element("last-report").hidden = false;
  onClose(signal, () => element("report").replaceChildren());

  const isOwnRun = report.label !== undefined;
  element("hand-in").hidden = element("again").hidden = !isOwnRun;
  element("name").value = report.label ?? "";
  // Only the letters and digits of the name, so that every file system takes it.
  const fileName = extension => {
    const words = (report.label ?? "class").slice(0, 40).match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
    return `${["cuberace", ...words].join("-")}.${extension}`;
  };
  function fill(page) {
    const parsed = new DOMParser().parseFromString(page, "text/html");
    element("report").replaceChildren(...parsed.head.querySelectorAll("style"), ...parsed.body.childNodes);
    document.title = parsed.title;
    if (isOwnRun) offerDownload(element("results-json"), fileName("json"), report.render("results.json"));
  }
  fill(page);
  element("name").addEventListener("input", guarded(event => {
    report.setLabel(event.target.value);
    fill(report.render("report.html"));
  }), { signal });

  element("formats").replaceChildren(...Object.entries(OTHER_FORMATS).map(([extension, text]) => {
    const save = () => browser.save(fileName(extension), report.render(fileName(extension)));
    return Object.assign(document.createElement("button"), { textContent: text, onclick: noticing(save) });
  }));
}
