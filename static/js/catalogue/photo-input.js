// Drives templates/catalogue/parts/photo_input.html.
//
// A photo from the camera is moved into the gallery's input, so that other code has one input to
// read and one change event to listen for.

const MAX_BYTES = 25 * 2 ** 20;

// A browser forgets an input's files when more are chosen, so they are remembered here.
const chosenIn = new WeakMap();

const fieldOf = (input) => input.closest(".photo-input");

/** Adds files to the gallery's input, as if the user had chosen them there. */
export function addPhotos(input, files) {
  input.files = asFileList(files);
  input.dispatchEvent(new Event("change", { bubbles: true }));
}

export function clearPhotos(input) {
  setPhotos(input, []);
  reportTooLarge(input, []);
}

function asFileList(files) {
  const transfer = new DataTransfer();
  for (const file of files) transfer.items.add(file);
  return transfer.files;
}

function setPhotos(input, files) {
  chosenIn.set(input, files);
  input.files = asFileList(files);
  const list = fieldOf(input).querySelector(".chosen-photos");
  for (const image of list.querySelectorAll("img")) URL.revokeObjectURL(image.src);
  list.replaceChildren(...files.map((file) => preview(input, file)));
  list.hidden = files.length === 0;
}

function preview(input, file) {
  const image = document.createElement("img");
  image.src = URL.createObjectURL(file);
  image.alt = file.name;

  const remove = document.createElement("button");
  remove.type = "button";
  remove.className = "button quiet icon-only";
  remove.textContent = "×";
  remove.setAttribute("aria-label", fieldOf(input).dataset.remove);
  remove.addEventListener("click", () => {
    setPhotos(input, chosenIn.get(input).filter((other) => other !== file));
    input.focus();
  });

  const item = document.createElement("li");
  item.append(image, remove);
  return item;
}

function reportTooLarge(input, files) {
  fieldOf(input).querySelector(".field-error")?.remove();
  if (files.length === 0) return;
  const error = document.createElement("p");
  error.className = "field-error";
  error.setAttribute("role", "alert");
  error.textContent = `${input.dataset.tooLarge} ${files.map((file) => file.name).join(", ")}`;
  fieldOf(input).querySelector(".chosen-photos").after(error);
}

function onCameraChange(event, camera) {
  event.stopPropagation();
  const files = [...camera.files];
  camera.value = "";
  addPhotos(fieldOf(camera).querySelector("input:not([capture])"), files);
}

/** Leaves out files that the server would refuse, before a phone spends minutes sending them. */
function onGalleryChange(event, input) {
  const tooLarge = [...input.files].filter((file) => file.size > MAX_BYTES);
  const added = [...input.files].filter((file) => file.size <= MAX_BYTES);
  const earlier = chosenIn.get(input) ?? [];
  const replacesEarlier = !input.multiple && added.length > 0;
  setPhotos(input, replacesEarlier ? added : [...earlier, ...added]);
  reportTooLarge(input, tooLarge);

  if (added.length === 0) {
    event.stopPropagation();
  } else if ("sendAtOnce" in input.dataset) {
    // Sending now would load a new page over the message about the files left out.
    if (tooLarge.length > 0) input.form.querySelector("[data-send]").hidden = false;
    else input.form.requestSubmit();
  }
}

// In the capture phase, so that the files are in place before any other listener reads them.
document.addEventListener("change", (event) => {
  const input = event.target;
  if (!input.matches(".photo-input input")) return;
  if (input.hasAttribute("capture")) onCameraChange(event, input);
  else onGalleryChange(event, input);
}, { capture: true });

document.documentElement.classList.add("lists-photos");
for (const button of document.querySelectorAll("[data-send]")) button.hidden = true;
