// Takes pictures that are pasted, dropped or chosen: into a note's text, or as its portrait.
"use strict";

(() => {
  const TEXT = "[data-pictures] textarea:has(+ .add-picture)";
  let uploading = 0;

  async function upload(file, { form, dataset }) {
    const most = dataset.mostPictureMegabytes;
    if (file.size > most * 2 ** 20) throw new Error(`A picture can be at most ${most} MB.`);
    const body = new FormData();
    body.set("picture", file);
    body.set("csrfmiddlewaretoken", form.elements.csrfmiddlewaretoken.value);
    const failed = { detail: "That did not go through. Check your connection, and add it again." };
    const { name, detail } = await fetch(form.dataset.pictures, { method: "POST", body }).then((answer) => answer.json()).catch(() => failed);
    if (!name) throw new Error(detail);
    return name;
  }

  async function addTo(box, files) {
    const status = box.nextElementSibling.querySelector("[role=status]");
    const faults = [];
    uploading++;
    for (const file of files) {
      status.textContent = `Adding ${file.name}…`;
      try {
        const name = await upload(file, box);
        const at = box.wasFocused ? box.selectionEnd : box.value.length;
        const before = at && box.value[at - 1] !== "\n" ? "\n" : "";
        box.setRangeText(`${before}![[${name}]]\n`, at, at, "end");
        box.dispatchEvent(new Event("input", { bubbles: true }));
      } catch (error) {
        faults.push(`${file.name}: ${error.message}`);
      }
    }
    uploading--;
    status.textContent = faults.join(" ") || "Added. The preview shows it.";
    status.classList.toggle("errorlist", faults.length > 0);
  }

  /** Hand the files in a paste or a drop to whatever takes them. */
  function receive(element, event) {
    const carried = event.clipboardData ?? event.dataTransfer;
    const box = element.closest(TEXT);
    const portrait = document.querySelector("[data-takes-picture] [type=file]");
    // A word processor copies text with a picture of it, and the text is what is wanted.
    if (!carried.files.length || (carried.types.includes("text/rtf") && box) || !(box || portrait)) return;
    event.preventDefault();
    if (box) return addTo(box, [...carried.files]);
    portrait.files = carried.files;
    portrait.form.requestSubmit();
  }

  for (const type of ["paste", "drop"]) on(type, "body *, body", receive);
  on("dragover", `${TEXT}, body:has([data-takes-picture])`, (element, event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    element.classList.add("is-drop-target");
  });
  for (const type of ["dragleave", "drop"]) on(type, TEXT, (box) => box.classList.remove("is-drop-target"));
  on("focusin", TEXT, (box) => (box.wasFocused = true));
  on("click", "[data-add-picture]", (button) => button.nextElementSibling.click());
  on("change", ".add-picture > input", (input) => {
    addTo(input.parentElement.previousElementSibling, [...input.files]);
    input.value = "";
  });

  // On the window, so that it comes before whatever takes the form to be on its way.
  addEventListener("submit", (event) => {
    if (!uploading || confirm("A picture is still being added. Save without it?")) return;
    event.preventDefault();
    event.stopPropagation();
  }, { capture: true });
})();
