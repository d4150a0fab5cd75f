// The header's switches. The theme follows the device until the reader chooses one.
{
  const root = document.documentElement;
  const device = matchMedia("(prefers-color-scheme: dark)");

  const chosenTheme = () => {
    try {
      return localStorage.getItem("veldheer.theme");
    } catch {
      return null; // The browser may forbid storage.
    }
  };

  /** @param {string | null} theme */
  const applyTheme = (theme) => {
    root.dataset.theme = theme ?? (device.matches ? "dark" : "light");
    const isDark = root.dataset.theme === "dark";
    document.getElementById("theme-switch")?.setAttribute("aria-pressed", String(isDark));
  };

  const switchTheme = () => {
    const theme = root.dataset.theme === "dark" ? "light" : "dark";
    applyTheme(theme);
    try {
      localStorage.setItem("veldheer.theme", theme);
    } catch {
      // Without storage the choice lasts for this page.
    }
  };

  /** Changing the language must not lose the game or position named in the address. */
  const keepQueryInLanguageLink = () => {
    const link = document.getElementById("language-switch");
    if (!(link instanceof HTMLAnchorElement)) return;
    const query = new URLSearchParams(location.search);
    query.set("lang", link.hreflang);
    link.search = query.toString();
  };

  applyTheme(chosenTheme());
  device.addEventListener("change", () => applyTheme(chosenTheme()));
  document.addEventListener("DOMContentLoaded", () => {
    applyTheme(chosenTheme());
    keepQueryInLanguageLink();
    document.getElementById("theme-switch")?.addEventListener("click", switchTheme);
  });
}
