import * as d3 from "d3";

export * from "d3";
export default d3;
