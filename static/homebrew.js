// The editor's menu of effects. A pick becomes a new line, with its first figure ready to retype.
for (const menu of document.querySelectorAll("[data-adds-to]")) {
  const box = document.getElementById(menu.dataset.addsTo);
  box.placeholder = menu.dataset.example;
  menu.addEventListener("change", () => {
    if (!menu.value) return;
    const above = box.value.trim() && `${box.value.trimEnd()}\n`;
    const figure = /[+-]?\d[\d/]*/.exec(menu.value);
    const start = above.length + (figure?.index ?? menu.value.length);
    box.value = above + menu.value;
    box.rows = Math.max(box.rows, box.value.split("\n").length);
    menu.value = "";
    box.focus();
    box.setSelectionRange(start, start + (figure?.[0].length ?? 0));
    box.dispatchEvent(new Event("input", { bubbles: true }));
  });
}
