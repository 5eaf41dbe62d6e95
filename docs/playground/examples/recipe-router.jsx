// Model-written example: a recipe site with nested routes, URL parameters and placeholder images.
import React, { useState } from 'react';
import {
  BrowserRouter as Router, Routes, Route, Link, NavLink, Outlet, Navigate,
  useParams, useNavigate, useSearchParams, useOutletContext,
} from 'react-router-dom';
import { ChefHat, Clock, Heart, ArrowLeft, Users, Minus, Plus } from 'lucide-react';

const recipes = [
  {
    slug: 'shakshuka', name: 'Shakshuka', category: 'Breakfast', minutes: 25, serves: 2,
    ingredients: [[4, '', 'eggs'], [400, 'g', 'chopped tomatoes'], [1, '', 'red pepper'], [2, 'tsp', 'smoked paprika']],
    steps: ['Soften the pepper in olive oil.', 'Add the paprika and tomatoes; simmer for 10 minutes.', 'Crack in the eggs, cover and cook until just set.'],
  },
  {
    slug: 'miso-noodles', name: 'Miso Butter Noodles', category: 'Dinner', minutes: 15, serves: 2,
    ingredients: [[200, 'g', 'udon noodles'], [2, 'tbsp', 'white miso'], [30, 'g', 'butter'], [2, '', 'spring onions']],
    steps: ['Boil the noodles and keep a cup of the water.', 'Melt the butter with the miso.', 'Toss everything together until glossy.'],
  },
  {
    slug: 'lentil-soup', name: 'Lemony Lentil Soup', category: 'Dinner', minutes: 40, serves: 4,
    ingredients: [[250, 'g', 'red lentils'], [2, '', 'carrots'], [1, 'l', 'vegetable stock'], [1, '', 'lemon']],
    steps: ['Sweat the carrots with cumin.', 'Add lentils and stock; simmer for 25 minutes.', 'Blend half, then finish with lemon juice.'],
  },
  {
    slug: 'creme-brulee', name: 'Crème Brûlée', category: 'Dessert', minutes: 60, serves: 4,
    ingredients: [[500, 'ml', 'double cream'], [5, '', 'egg yolks'], [100, 'g', 'sugar'], [1, '', 'vanilla pod']],
    steps: ['Warm the cream with the vanilla.', 'Whisk into the yolks and sugar.', 'Bake in a water bath at 150°C, chill, then torch.'],
  },
];

const Layout = () => {
  const [favorites, setFavorites] = useState([]);
  const toggleFavorite = (slug) =>
    setFavorites((prev) => (prev.includes(slug) ? prev.filter((s) => s !== slug) : [...prev, slug]));
  const linkClass = ({ isActive }) =>
    `px-3 py-1.5 rounded-full text-sm font-medium ${isActive ? 'bg-orange-600 text-white' : 'text-gray-600 hover:bg-orange-100'}`;

  return (
    <div className="min-h-screen bg-orange-50">
      <nav className="bg-white shadow px-6 py-3 flex flex-wrap gap-3 items-center justify-between">
        <Link to="/" className="flex items-center gap-2 text-xl font-bold text-orange-700">
          <ChefHat /> Weeknight
        </Link>
        <div className="space-x-1">
          <NavLink to="/" end className={linkClass}>Recipes</NavLink>
          <NavLink to="/favorites" className={linkClass}>Favorites ({favorites.length})</NavLink>
        </div>
      </nav>
      <main className="container mx-auto max-w-4xl p-6">
        <Outlet context={{ favorites, toggleFavorite }} />
      </main>
    </div>
  );
};

const RecipeGrid = ({ items }) => (
  <div className="grid grid-cols-2 lg:grid-cols-3 gap-5">
    {items.map((recipe) => (
      <Link key={recipe.slug} to={`/recipes/${recipe.slug}`} className="bg-white rounded-xl overflow-hidden shadow hover:shadow-lg transition-shadow">
        <img src="/api/placeholder/400/240" alt={recipe.name} className="w-full h-32 object-cover" />
        <div className="p-4">
          <h3 className="font-semibold">{recipe.name}</h3>
          <p className="flex items-center text-sm text-gray-500 mt-1">
            <Clock size={14} className="mr-1" /> {recipe.minutes} min &bull; {recipe.category}
          </p>
        </div>
      </Link>
    ))}
  </div>
);

const Home = () => {
  const [searchParams, setSearchParams] = useSearchParams();
  const category = searchParams.get('category') || 'All';
  const categories = ['All', ...new Set(recipes.map((r) => r.category))];

  return (
    <>
      <h1 className="text-2xl font-bold mb-3">What's for {category === 'All' ? 'tonight' : category.toLowerCase()}?</h1>
      <div className="flex gap-2 mb-5">
        {categories.map((c) => (
          <button
            key={c}
            onClick={() => setSearchParams(c === 'All' ? {} : { category: c })}
            className={`px-3 py-1 text-sm rounded-lg border ${c === category ? 'bg-gray-900 text-white' : 'bg-white'}`}
          >
            {c}
          </button>
        ))}
      </div>
      <RecipeGrid items={recipes.filter((r) => category === 'All' || r.category === category)} />
    </>
  );
};

const RecipeDetail = () => {
  const { slug } = useParams();
  const navigate = useNavigate();
  const { favorites, toggleFavorite } = useOutletContext();
  const recipe = recipes.find((r) => r.slug === slug);
  const [serves, setServes] = useState(recipe?.serves ?? 2);

  if (!recipe) return <Navigate to="/" replace />;
  const isFavorite = favorites.includes(slug);

  return (
    <article className="bg-white rounded-xl shadow p-6">
      <button onClick={() => navigate(-1)} className="flex items-center text-sm text-orange-700 mb-3">
        <ArrowLeft size={16} className="mr-1" /> Back
      </button>
      <div className="flex justify-between items-start">
        <h1 className="text-3xl font-bold">{recipe.name}</h1>
        <button onClick={() => toggleFavorite(slug)} aria-label="Favorite" className="p-2 rounded-full hover:bg-red-50">
          <Heart className={isFavorite ? 'fill-current text-red-500' : 'text-gray-400'} />
        </button>
      </div>
      <div className="grid sm:grid-cols-2 gap-8 mt-5">
        <section>
          <div className="flex items-center gap-2 mb-3 text-sm">
            <Users size={16} />
            <button onClick={() => setServes(Math.max(1, serves - 1))} aria-label="Fewer servings" className="p-1 border rounded"><Minus size={12} /></button>
            <span>Serves {serves}</span>
            <button onClick={() => setServes(serves + 1)} aria-label="More servings" className="p-1 border rounded"><Plus size={12} /></button>
          </div>
          <ul className="list-disc list-inside space-y-1 text-gray-700">
            {recipe.ingredients.map(([amount, unit, name]) => (
              <li key={name}>
                <b>{+((amount * serves) / recipe.serves).toFixed(1)}{unit && ` ${unit}`}</b> {name}
              </li>
            ))}
          </ul>
        </section>
        <ol className="space-y-3">
          {recipe.steps.map((step, i) => (
            <li key={i} className="flex gap-3">
              <span className="flex-shrink-0 w-6 h-6 rounded-full bg-orange-600 text-white text-sm flex items-center justify-center">{i + 1}</span>
              {step}
            </li>
          ))}
        </ol>
      </div>
    </article>
  );
};

const Favorites = () => {
  const { favorites } = useOutletContext();
  const items = recipes.filter((r) => favorites.includes(r.slug));
  return (
    <>
      <h1 className="text-2xl font-bold mb-5">Your favorites</h1>
      {items.length > 0 ? <RecipeGrid items={items} /> : <p className="text-gray-500">Tap the heart on a recipe to save it here.</p>}
    </>
  );
};

function App() {
  return (
    <Router>
      <Routes>
        <Route path="/" element={<Layout />}>
          <Route index element={<Home />} />
          <Route path="recipes/:slug" element={<RecipeDetail />} />
          <Route path="favorites" element={<Favorites />} />
          <Route path="*" element={<p className="text-center py-20">404 – Page not found</p>} />
        </Route>
      </Routes>
    </Router>
  );
}

export default App;
