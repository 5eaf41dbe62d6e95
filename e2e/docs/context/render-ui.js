// Stand-ins for the free names of docs/render-ui.md.
import { mockModel } from "../../script/sdks/ai.mjs";

export const openModel = () =>
  mockModel([{ toolName: "renderUi", input: { code: "export default () => <h1>Basket</h1>;" } }]);
