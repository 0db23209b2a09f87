// After a page reload JupyterLab forgets which output the kernel's picture belongs to, and drops
// its updates. The page then puts the picture in the notebook itself.

/** @import { Model } from "../types.js" */

const WIDGET = "application/vnd.jupyter.widget-view+json";

/** @param {Model} model */
export function keepSavedPictureCurrent(model) {
  model.on("msg:custom", ({ type, widget, data, metadata }) => {
    if (type !== "picture") return;
    for (const { outputs } of model.widget_manager?.context?.model?.cells ?? []) {
      for (let index = 1; index < (outputs?.length ?? 0); index++) {
        const picture = outputs.get(index).data["image/png"];
        const isOurs = outputs.get(index - 1).data[WIDGET]?.model_id === widget;
        if (isOurs && picture && picture !== data["image/png"]) {
          outputs.set(index, { output_type: "display_data", data, metadata });
        }
      }
    }
  });
}
