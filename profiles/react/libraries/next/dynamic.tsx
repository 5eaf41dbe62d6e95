import { type ComponentType, lazy, Suspense } from "react";

type Loaded = ComponentType<object> | { default: ComponentType<object> };

export default function dynamic(load: () => Promise<Loaded>, { loading: Loading }: { loading?: ComponentType } = {}) {
  const Lazy = lazy(() => load().then((loaded) => ({ default: "default" in loaded ? loaded.default : loaded })));
  return function Dynamic(props: object) {
    return (
      <Suspense fallback={Loading ? <Loading /> : null}>
        <Lazy {...props} />
      </Suspense>
    );
  };
}
