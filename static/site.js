// Every page works without this file. It adds copy buttons, live updates and
// the playground's scoring as you type.

// A button with data-copy copies the <pre> beside it.
document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  const text = button.closest(".snippet").querySelector("pre");
  try {
    await navigator.clipboard.writeText(text.textContent);
    button.textContent = "Copied";
  } catch {
    // Plain http has no clipboard, so leave the text ready for Ctrl+C.
    getSelection().selectAllChildren(text);
    button.textContent = "Selected";
  }
  setTimeout(() => (button.textContent = "Copy"), 1500);
});

// Replacing part of a page is silent to a screen reader, so say what came.
function announce(...elements) {
  const text = elements.map((element) => element?.textContent.trim()).filter(Boolean).join(" ");
  const announcer = document.getElementById("announcer");
  if (announcer.textContent !== text) announcer.textContent = text;
}

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const parse = (html) => new DOMParser().parseFromString(html, "text/html");

// While a page has data-poll, something is under way. Fetch the page again, ever
// less often, and show it once its notices differ.
async function poll() {
  for (let wait = 500, marker; (marker = document.querySelector("[data-poll]")); wait = Math.min(wait * 1.4, 30000)) {
    await sleep(wait);
    if (document.hidden) {
      await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
    }
    try {
      const response = await fetch(marker.dataset.poll);
      if (response.status === 404 || response.status === 410) return location.reload();
      if (!response.ok) continue;
      const page = parse(await response.text());
      if (page.getElementById("notices").isEqualNode(marker)) continue;
      document.title = page.title;
      document.getElementById("main").replaceWith(page.getElementById("main"));
      announce(document.getElementById("notices"), document.querySelector(".headline"));
    } catch {
      // The registry may be restarting. The next round tries again.
    }
  }
}
poll();

// A form with data-live is scored at each pause in typing. Only one request is
// out at a time, so the last answer is always for the last text.
function scoreLive(form, result) {
  let timer, running, edited;

  // On a phone the result is out of sight below the editor, so repeat its gist.
  function report(element) {
    form.querySelector(".echo").textContent = element?.textContent ?? "";
    announce(element);
  }

  function refuse(message) {
    const notice = result.querySelector("[data-refusal]") ?? document.createElement("p");
    notice.className = "notice bad";
    notice.dataset.refusal = "";
    notice.textContent = message;
    result.prepend(notice); // the last good result stays below it
    report(notice);
  }

  function show(body) {
    const open = [...result.querySelectorAll("details[open]")].map((details) => details.id);
    result.replaceChildren(...body.childNodes);
    for (const id of open) document.getElementById(id)?.setAttribute("open", "");
    report(result.querySelector(".headline"));
  }

  async function score() {
    edited = true;
    if (running) return;
    result.ariaBusy = running = true;
    while (edited) {
      edited = false;
      try {
        const response = await fetch(form.dataset.live, { method: "POST", body: new FormData(form) });
        const { body } = parse(await response.text());
        const refusal = body.querySelector("[data-refusal], main .lead");
        if (refusal || !response.ok) refuse(refusal.textContent);
        else show(body);
        const retry = Number(response.headers.get("Retry-After"));
        if (retry > 0) edited = await sleep(retry * 1000).then(() => true);
      } catch {
        refuse("Not scored. The registry did not answer, and your text is still here.");
      }
    }
    result.ariaBusy = running = false;
  }

  form.querySelector(".echo").textContent = result.querySelector(".headline")?.textContent ?? "";
  form.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(score, 250);
  });
  // After a paste over everything, the score that we started from means nothing.
  form.addEventListener("paste", ({ target }) => {
    if (target.name === "tools" && target.selectionEnd - target.selectionStart === target.value.length) form.elements.was?.remove();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    score().then(() => result.scrollIntoView({ block: "nearest" }));
  });
  // A browser restores what was typed when the reader comes back.
  addEventListener("pageshow", () => {
    if ([...form.querySelectorAll("textarea")].some((box) => box.value !== box.defaultValue)) score();
  });
}

const live = document.querySelector("form[data-live]");
if (live) scoreLive(live, document.getElementById("result"));

// A link to closed details opens them.
document.addEventListener("click", (event) => {
  const target = document.getElementById(event.target.closest("a[href^='#']")?.hash?.slice(1));
  if (target instanceof HTMLDetailsElement) target.open = true;
});
