/** The browser's back button must not bring back a page with fewer stars than there are by now. */

addEventListener("pageshow", ({ persisted }) => {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  if (persisted || visit?.type === "back_forward") location.reload();
});
