// The few places where the runtime has to reach into React DOM as it works. Each does nothing until the runtime has
// asked for it, and `runtime/internals.ts` is the other half. The build fails if React no longer has one of the texts.

/** Pairs of a text of React's, and what goes after it. */
const ADDITIONS = [
  [
    "mountChildFibers = createChildReconciler(!1),",
    `seams = (ReactSharedInternals.seams = {
       reconcile: reconcileChildFibers,
       createFragment: createFiberFromFragment,
       renderingRoot: () => workInProgressRoot,
       renderingFiber: () => currentlyRenderingFiber,
       lastHook: () => workInProgressHook,
       lastRead: () => lastContextDependency,
       setEarlierHook: (hook) => (currentHook = hook),
       dispatchers: () => [HooksDispatcherOnMount, HooksDispatcherOnUpdate, HooksDispatcherOnRerender],
       pushEffect: pushSimpleEffect,
     }),`,
  ],
  [
    "function reconcileChildren(current, workInProgress, nextChildren, renderLanes) {",
    "if (current && seams.onReconcile?.(current, workInProgress, nextChildren, renderLanes)) return;",
  ],
  [
    "function beginWork(current, workInProgress, renderLanes) {",
    "if (current) seams.onBegin?.(current, workInProgress);",
  ],
  ["resetWorkInProgressStack();\n  workInProgressRoot = root;", "seams.onRenderOver?.(root);"],
  ["root.current = finishedWork;", "seams.onRenderOver?.(root);"],
  ["function initializeClassErrorUpdate(update, root, fiber, errorInfo) {", "seams.onCatch?.(fiber);"],
  ["function commitHookEffectListMount(flags, finishedWork) {", "seams.aboveEffect = finishedWork.return;"],
  ["destroy_ = destroy;", "seams.aboveEffect = nearestMountedAncestor;"],
  [
    "  secondArg,\n  nextRenderLanes\n) {",
    "if (current && seams.wrapRender) Component = seams.wrapRender(current, workInProgress, Component);",
  ],
  ["hook.memoizedState = hook.baseState = initialState;\n  hook.queue = {", "first: { value: initialState },"],
  ["hook.memoizedState = hook.baseState = initialState;\n      reducer = {", "first: { value: initialState },"],
  ["  nearestMountedAncestor,\n  deletedFiber\n) {", "seams.onDelete?.(deletedFiber);"],
];

/** @type {[file: string, from: string, to: string][]} */
export const seams = ADDITIONS.map(([text, added]) => ["react-dom-client.production.js", text, `${text}\n${added}`]);
