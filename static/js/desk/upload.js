// Opening a file of orders in the editor. The server decodes it, as it would a mail.

import { call } from "../session.js";
import { button, byId, html } from "./dom.js";
import { orders } from "./orders.js";
import { toast } from "./writing.js";

export function offerUpload() {
  const chooser = byId("upload-file");
  byId("upload")?.addEventListener("click", () => chooser.click());
  chooser?.addEventListener("change", async () => {
    const [file] = chooser.files;
    if (!file) return;
    try {
      const text = await read(file, chooser.dataset.reader);
      const before = orders.text;
      orders.type(text);
      toast("good", html("span", {}, `Opened ${file.name}.`), button("Undo", () => orders.type(before)));
    } catch (error) {
      toast("danger", html("span", {}, error.message));
    }
    chooser.value = "";
  });
}

async function read(file, reader) {
  const body = new FormData();
  body.append("file", file);
  const answer = await call(reader, { method: "POST", body }).then((response) => response.json()).catch((error) => error.status && error);
  if (!answer?.text) throw new Error(answer?.message ?? "The file could not be sent to the server.");
  return answer.text;
}
