// Small conveniences. Every page that changes something is a plain form underneath.

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  const input = document.getElementById(button.dataset.copy);
  input.select();
  await navigator.clipboard.writeText(input.value);
  button.textContent = "Copied";
});

// A suggestion, tapped, is as good as typed.
document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-fill]")) return;
  const input = document.getElementById(target.dataset.fill);
  input.value = target.textContent;
  input.dispatchEvent(new Event("input", { bubbles: true }));
});

// Words that the server cannot follow stop the form before it is sent, so that chosen files are not lost.
document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (!target.matches("[data-checks]")) return;
  const problem = target.querySelector(".errorlist")?.textContent ?? "";
  document.getElementById(target.dataset.checks).setCustomValidity(problem);
});
document.addEventListener("input", ({ target }) => {
  if (document.querySelector(`[data-checks="${CSS.escape(target.id)}"]`)) target.setCustomValidity("");
});

// Too much to send is said before sending, so that the rest of the form is not lost.
document.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-most-bytes]")) return;
  const megabytes = (bytes) => `${Math.ceil(bytes / 2 ** 20)} MB`;
  const total = [...target.files].reduce((sum, file) => sum + file.size, 0);
  const most = Number(target.dataset.mostBytes);
  let problem = "";
  if (total > most) problem = `That is ${megabytes(total)}. Send at most ${megabytes(most)} at a time.`;
  if (target.files.length > 1000) problem = "Send at most 1,000 files at a time, or put them in a zip.";
  target.setCustomValidity(problem);
  target.reportValidity();
});

// A form that comes back with a problem may be far down its page, such as a signature under a long record.
const firstProblem = document.querySelector("form :is(.errorlist, [role=alert])");
if (firstProblem) {
  firstProblem.closest("details")?.setAttribute("open", "");
  firstProblem.closest(".field")?.querySelector("[aria-invalid=true]")?.focus({ preventScroll: true });
  firstProblem.scrollIntoView({ block: "center" });
}

// A double click must not send a form twice.
document.addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  const form = event.target;
  if (form.ariaBusy === "true") return event.preventDefault();
  form.ariaBusy = "true";
  setTimeout(() => (form.ariaBusy = "false"), 5000);
});

// Enter sends a chat message, and Shift+Enter starts a new line.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  if (!event.target.matches("[data-enter-sends]")) return;
  event.preventDefault();
  event.target.form.requestSubmit();
});

document.addEventListener("htmx:afterRequest", (event) => {
  const { status } = event.detail.xhr;
  document.getElementById("offline").hidden = status !== 0 && status < 500;
});

// A signed-out or redirected poll must replace the page, not be pasted into it.
document.addEventListener("htmx:beforeSwap", (event) => {
  if (!new URL(event.detail.xhr.responseURL).pathname.startsWith("/sign-in/")) return;
  event.detail.shouldSwap = false;
  location.reload();
});
