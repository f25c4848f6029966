// The GM's own picture, on which he clicks each territory.

import { $ } from "./dom.js";
import { onFile } from "./errors.js";
import { bitmapOf } from "./pictures.js";
import { ask, encoded } from "./server.js";

const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const canvas = $("#backdrop");
const choice = $("#placing");
let draft, bitmap, drawnPlaces;
let cross = [0.5, 0.5];

const isOnPicture = ({ at }) => at && at[0] >= 0 && at[0] <= draft.picture.width && Math.abs(at[1]) <= draft.picture.height;

export async function startPlacing(scenario) {
  draft = scenario;
  drawnPlaces = draft.territories.map(({ at }) => at);
  choice.replaceChildren(...draft.territories.map(({ name }, at) => new Option(name, at)));
  await show();
}

async function show() {
  $("#founding").classList.toggle("pictured", Boolean(draft.picture));
  if (!draft.picture) return;
  bitmap = await bitmapOf(draft.picture.jpeg);
  [canvas.width, canvas.height] = [1200, (1200 * bitmap.height) / bitmap.width];
  choice.value = Math.max(0, draft.territories.findIndex((each) => !isOnPicture(each)));
  draw();
}

function draw() {
  const pen = canvas.getContext("2d");
  const size = Math.max(16, (11 * canvas.width) / canvas.clientWidth);
  const write = (text, x, y, colour) => {
    Object.assign(pen, { font: `bold ${size}px sans-serif`, textAlign: "center", textBaseline: "middle" });
    Object.assign(pen, { lineWidth: size / 4, lineJoin: "round", strokeStyle: "white", fillStyle: colour });
    pen.strokeText(text, x, y);
    pen.fillText(text, x, y);
  };
  pen.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  const placed = draft.territories.filter(isOnPicture);
  for (const each of placed) {
    const [x, y] = each.at.map((part) => (Math.abs(part) * canvas.width) / draft.picture.width);
    const colour = each === draft.territories[choice.value] ? "#b9480b" : "#26221c";
    write("●", x, y, colour);
    write(each.name, x, y - size, colour);
  }
  if (canvas.matches(":focus-visible")) write("✛", cross[0] * canvas.width, cross[1] * canvas.height, "#0a69a3");
  $("#placed").textContent = `${placed.length} of ${draft.territories.length} are placed. Next: ${choice.selectedOptions[0].text}.`;
}

/** The place is given as shares of the picture's width and height. */
function place([across, down]) {
  draft.territories[choice.value].at = [Math.round(across * draft.picture.width), -Math.round(down * draft.picture.height)];
  choice.selectedIndex = (choice.selectedIndex + 1) % choice.length;
  draw();
}

const within = (share) => Math.min(1, Math.max(0, share));

canvas.addEventListener("click", ({ offsetX, offsetY }) => place([offsetX / canvas.clientWidth, offsetY / canvas.clientHeight].map(within)));
canvas.addEventListener("keydown", (event) => {
  if (event.key === "Enter") place(cross);
  else if (event.key in STEPS) cross = cross.map((share, at) => within(share + STEPS[event.key][at] * (event.shiftKey ? 0.005 : 0.025)));
  else return;
  event.preventDefault();
  draw();
});
for (const type of ["focus", "blur"]) canvas.addEventListener(type, draw);
choice.addEventListener("change", draw);

onFile($("#found-picture"), async (file) => {
  Object.assign(draft, await ask("read_picture", { data: await encoded(file) }));
  await show();
});

$("#no-picture").addEventListener("click", () => {
  delete draft.picture;
  draft.territories.forEach((each, at) => (each.at = drawnPlaces[at]));
  show();
  $("#found-picture").focus();
});
