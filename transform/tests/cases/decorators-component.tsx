import { Component } from "react";
const framed = (edge: unknown) => (render: any) =>
  function (this: any) { return <section>{edge as any}{render.call(this)}</section>; };
const same = () => {};
@same
export default class Page extends Component {
  @same state = { title: <b>Orders</b> };
  @framed(<hr />) render() { return <h1>{this.state.title}</h1>; }
}
export const actual = typeof Page;
