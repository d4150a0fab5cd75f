/** Shows the report that the editor's tab left in the session's storage. */

const report = sessionStorage.getItem("playtest-report");
if (report) {
  // A script in parsed text never runs.
  const { documentElement } = new DOMParser().parseFromString(report, "text/html");
  document.documentElement.replaceWith(documentElement);
} else {
  document.querySelector("main")?.removeAttribute("hidden");
}
