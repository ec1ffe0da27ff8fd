// The form that adds or edits one puzzle takes one code, and then stops the camera.

import { barcodeField, fillBarcode } from "./barcode-field.js";
import { onCode, stopCamera } from "./scanner.js";

onCode((code) => {
  stopCamera();
  fillBarcode(code);
  const title = document.getElementById("id_title");
  (title.value ? barcodeField() : title).focus();
});
