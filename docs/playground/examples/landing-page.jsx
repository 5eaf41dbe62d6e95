// Model-written example: a landing page with a web font, <style jsx>, anchors, outside links and placeholder images.
import React, { useState, useEffect, useRef } from 'react';
import {
  Leaf, Droplets, Sun, Smartphone, BellRing, ShieldCheck, Check, ChevronDown, Menu, X,
  ArrowRight, Star, Twitter, Instagram, Linkedin, Thermometer,
} from 'lucide-react';

export default function LandingPage() {
  const [menuOpen, setMenuOpen] = useState(false);
  const [scrolled, setScrolled] = useState(false);
  const [annual, setAnnual] = useState(true);
  const [openFaq, setOpenFaq] = useState(0);
  const [email, setEmail] = useState('');
  const [subscribed, setSubscribed] = useState(false);

  useEffect(() => {
    const handleScroll = () => setScrolled(window.scrollY > 20);
    window.addEventListener('scroll', handleScroll);
    return () => window.removeEventListener('scroll', handleScroll);
  }, []);

  const navLinks = ['Features', 'Reviews', 'Pricing', 'FAQ'];

  const features = [
    { icon: Droplets, color: 'sky', title: 'Soil moisture', text: 'Capacitive probes read the root zone every 15 minutes, so you water only when it matters.' },
    { icon: Sun, color: 'amber', title: 'Light tracking', text: 'See how many hours of usable light each spot in your home really gets.' },
    { icon: Thermometer, color: 'rose', title: 'Climate alerts', text: 'Get a nudge before a cold draught or a dry radiator does any damage.' },
    { icon: Smartphone, color: 'violet', title: 'One simple app', text: 'Care plans for 4,000+ species, tuned to your pots and your seasons.' },
    { icon: BellRing, color: 'emerald', title: 'Holiday mode', text: 'Share a watering checklist with whoever is looking after the place.' },
    { icon: ShieldCheck, color: 'slate', title: 'Two-year battery', text: 'Weatherproof, wireless and covered by a no-questions warranty.' },
  ];

  const reviews = [
    { quote: "My fiddle-leaf fig has put out six new leaves. I hadn't seen one in two years.", who: 'Sample review', role: 'Apartment gardener' },
    { quote: 'We look after 300 office plants with one part-time person now.', who: 'Sample review', role: 'Facilities team' },
    { quote: 'Turns out I was overwatering everything. Everything!', who: 'Sample review', role: 'First-time plant owner' },
  ];

  const plans = [
    { name: 'Seedling', price: 0, blurb: 'For the windowsill', items: ['1 sensor', 'Basic care plans', '7-day history'] },
    { name: 'Grower', price: 10, blurb: 'For the indoor jungle', items: ['Up to 12 sensors', 'Smart reminders', 'Full history', 'Holiday mode'], popular: true },
    { name: 'Greenhouse', price: 30, blurb: 'For teams and shops', items: ['Unlimited sensors', 'Shared dashboards', 'API access', 'Priority support'] },
  ];

  const faqs = [
    { q: 'Do I need a hub?', a: 'No. Sensors talk straight to your phone, and over Wi-Fi when you are away.' },
    { q: 'Does it work outdoors?', a: 'Yes. Every sensor is rated IP67 and works from −20 °C to 60 °C.' },
    { q: 'Can I cancel any time?', a: 'Of course. Your sensors keep working on the free plan.' },
    { q: 'What about cacti and succulents?', a: "They have their own profiles, and we'll mostly tell you to leave them alone. 🌵" },
  ];

  const handleSubscribe = (e) => {
    e.preventDefault();
    setSubscribed(true);
  };

  return (
    <div className="landing min-h-screen bg-stone-50 text-stone-800 antialiased">
      <style jsx>{`
        @import url('/fonts/css2?family=Fraunces:wght@600;800&display=swap');
        .landing h1, .landing h2 { font-family: 'Fraunces', Georgia, serif; }
        @keyframes float {
          0%, 100% { transform: translateY(0px); }
          50% { transform: translateY(-10px); }
        }
        .animate-float { animation: float 5s ease-in-out infinite; }
        .hero-glow { background: radial-gradient(60% 60% at 70% 30%, rgba(16, 185, 129, 0.2), transparent); }
      `}</style>

      {/* Navigation */}
      <nav className={`fixed top-0 inset-x-0 z-40 transition-all duration-300 ${scrolled ? 'bg-white/90 backdrop-blur-md shadow-sm py-3' : 'py-5'}`}>
        <div className="max-w-6xl mx-auto px-6 flex items-center justify-between">
          <a href="#" className="flex items-center space-x-2 font-bold text-xl">
            <Leaf className="text-emerald-600" />
            <span>Sprout</span>
          </a>
          <div className="hidden sm:flex items-center space-x-7 text-sm font-medium">
            {navLinks.map((link) => (
              <a key={link} href={`#${link.toLowerCase()}`} className="text-stone-600 hover:text-emerald-700 transition-colors">
                {link}
              </a>
            ))}
            <a href="#signup" className="px-4 py-2 bg-stone-900 text-white rounded-full hover:bg-stone-700">Get started</a>
          </div>
          <button className="sm:hidden" onClick={() => setMenuOpen(!menuOpen)} aria-label="Toggle menu">
            {menuOpen ? <X /> : <Menu />}
          </button>
        </div>
        {menuOpen && (
          <div className="sm:hidden mt-3 mx-4 p-4 bg-white rounded-xl shadow-lg flex flex-col space-y-3">
            {navLinks.map((link) => (
              <a key={link} href={`#${link.toLowerCase()}`} onClick={() => setMenuOpen(false)}>{link}</a>
            ))}
          </div>
        )}
      </nav>

      {/* Hero */}
      <header className="hero-glow pt-28 pb-16">
        <div className="max-w-6xl mx-auto px-6 grid sm:grid-cols-2 gap-10 items-center">
          <div>
            <span className="inline-block px-3 py-1 mb-4 text-xs font-semibold tracking-wide text-emerald-800 uppercase bg-emerald-100 rounded-full">
              New &middot; Sensor v2 is here
            </span>
            <h1 className="text-4xl lg:text-6xl font-extrabold leading-[1.05] text-stone-900">
              Your plants can <span className="text-transparent bg-clip-text bg-gradient-to-r from-emerald-600 to-lime-500">finally talk</span>.
            </h1>
            <p className="mt-5 text-lg text-stone-600">
              A tiny sensor and a friendly app that tell you exactly when to water, feed and move every plant you own.
            </p>
            <div className="mt-7 flex flex-wrap gap-3">
              <a href="#pricing" className="group inline-flex items-center px-6 py-3 font-semibold text-white bg-emerald-600 rounded-full shadow-lg shadow-emerald-600/30 hover:bg-emerald-700">
                See plans
                <ArrowRight size={18} className="ml-2 transform group-hover:translate-x-1 transition-transform" />
              </a>
              <a href="/demo.html" target="_blank" rel="noopener noreferrer" className="px-6 py-3 font-semibold border border-stone-300 rounded-full hover:bg-white">
                Watch the demo
              </a>
            </div>
          </div>
          <div className="relative">
            <img src="/api/placeholder/520/420" alt="A sensor in a plant pot" className="rounded-3xl shadow-2xl w-full" />
            <div className="animate-float absolute -bottom-5 -left-5 flex items-center gap-3 p-3 bg-white rounded-2xl shadow-xl">
              <div className="p-2 bg-sky-100 rounded-xl">
                <Droplets className="text-sky-600" size={20} />
              </div>
              <div>
                <p className="text-xs text-stone-500">Monstera</p>
                <p className="text-sm font-semibold">Water in 2 days</p>
              </div>
            </div>
          </div>
        </div>
      </header>

      {/* Stats */}
      <section className="py-10 bg-emerald-950 text-white">
        <div className="max-w-4xl mx-auto px-6 grid grid-cols-3 divide-x divide-white divide-opacity-10 text-center">
          <Counter end={120} suffix="k" label="plants monitored" />
          <Counter end={94} suffix="%" label="alive after a year" />
          <Counter end={38} suffix="%" label="less water used" />
        </div>
      </section>

      {/* Features */}
      <section id="features" className="py-20">
        <div className="max-w-6xl mx-auto px-6">
          <SectionTitle eyebrow="Features" title="Everything a leaf could ask for" />
          <div className="grid sm:grid-cols-2 lg:grid-cols-3 gap-6">
            {features.map((feature, index) => (
              <div key={index} className="p-6 bg-white rounded-2xl border hover:-translate-y-1 hover:shadow-lg transition duration-300">
                <div className={`w-11 h-11 flex items-center justify-center rounded-xl bg-${feature.color}-100 text-${feature.color}-600`}>
                  <feature.icon size={22} />
                </div>
                <h3 className="mt-4 font-semibold text-lg">{feature.title}</h3>
                <p className="mt-1 text-sm leading-relaxed text-stone-600">{feature.text}</p>
              </div>
            ))}
          </div>
        </div>
      </section>

      {/* Reviews */}
      <section id="reviews" className="py-20 bg-white">
        <div className="max-w-6xl mx-auto px-6">
          <SectionTitle eyebrow="Reviews" title="Loved by serial plant killers" />
          <div className="grid md:grid-cols-3 gap-6">
            {reviews.map((review, i) => (
              <figure key={i} className="p-6 bg-stone-50 rounded-2xl">
                <div className="flex text-amber-400">
                  {Array.from({ length: 5 }).map((_, s) => (
                    <Star key={s} size={16} fill="currentColor" />
                  ))}
                </div>
                <blockquote className="mt-3 text-stone-700">&ldquo;{review.quote}&rdquo;</blockquote>
                <figcaption className="mt-4 flex items-center">
                  <img src={`/images/avatars/${i + 1}.jpg`} alt="" className="w-10 h-10 rounded-full mr-3" />
                  <div className="text-sm">
                    <div className="font-semibold">{review.who}</div>
                    <div className="text-stone-500">{review.role}</div>
                  </div>
                </figcaption>
              </figure>
            ))}
          </div>
        </div>
      </section>

      {/* Pricing */}
      <section id="pricing" className="py-20">
        <div className="max-w-5xl mx-auto px-6">
          <SectionTitle eyebrow="Pricing" title="Plans that grow with you" />
          <div className="flex items-center justify-center gap-3 -mt-4 mb-10 text-sm">
            <span className={annual ? 'text-stone-400' : 'font-semibold'}>Monthly</span>
            <button
              role="switch"
              aria-checked={annual}
              aria-label="Annual billing"
              onClick={() => setAnnual(!annual)}
              className={`relative w-12 h-6 rounded-full transition-colors ${annual ? 'bg-emerald-600' : 'bg-stone-300'}`}
            >
              <span className={`absolute top-0.5 left-0.5 w-5 h-5 bg-white rounded-full shadow transition-transform ${annual ? 'translate-x-6' : ''}`} />
            </button>
            <span className={annual ? 'font-semibold' : 'text-stone-400'}>
              Annual <span className="text-emerald-600">(save 20%)</span>
            </span>
          </div>
          <div className="grid md:grid-cols-3 gap-6 items-start">
            {plans.map((plan) => (
              <div key={plan.name} className={`relative p-6 bg-white rounded-2xl ${plan.popular ? 'ring ring-emerald-500 shadow-xl md:scale-105' : 'border'}`}>
                {plan.popular && (
                  <span className="absolute -top-3 left-1/2 -translate-x-1/2 px-3 py-1 text-xs font-bold text-white bg-emerald-600 rounded-full whitespace-nowrap">
                    Most popular
                  </span>
                )}
                <h3 className="font-semibold text-lg">{plan.name}</h3>
                <p className="text-sm text-stone-500">{plan.blurb}</p>
                <p className="mt-4">
                  <span className="text-4xl font-extrabold">${annual ? plan.price * 0.8 : plan.price}</span>
                  <span className="text-stone-500">/month</span>
                </p>
                <ul className="mt-5 space-y-2 text-sm">
                  {plan.items.map((item) => (
                    <li key={item} className="flex items-center">
                      <Check size={16} className="mr-2 flex-shrink-0 text-emerald-600" />
                      {item}
                    </li>
                  ))}
                </ul>
                <button
                  onClick={() => document.getElementById('signup').scrollIntoView({ behavior: 'smooth' })}
                  className={`mt-6 w-full py-2.5 rounded-full font-semibold ${plan.popular ? 'bg-emerald-600 text-white' : 'bg-stone-100 hover:bg-stone-200'}`}
                >
                  Choose {plan.name}
                </button>
              </div>
            ))}
          </div>
        </div>
      </section>

      {/* FAQ */}
      <section id="faq" className="py-20 bg-white">
        <div className="max-w-2xl mx-auto px-6">
          <SectionTitle eyebrow="FAQ" title="Questions, answered" />
          <div className="divide-y border-y">
            {faqs.map((faq, i) => (
              <div key={faq.q}>
                <button onClick={() => setOpenFaq(openFaq === i ? null : i)} className="w-full py-4 flex items-center justify-between text-left font-medium">
                  {faq.q}
                  <ChevronDown size={18} className={`transition-transform ${openFaq === i ? 'rotate-180' : ''}`} />
                </button>
                {openFaq === i && <p className="pb-4 text-stone-600">{faq.a}</p>}
              </div>
            ))}
          </div>
        </div>
      </section>

      {/* Sign-up */}
      <section id="signup" className="py-20 bg-gradient-to-br from-emerald-600 to-teal-700 text-white text-center px-6">
        <h2 className="text-3xl font-bold">Get 15% off your first sensor</h2>
        {subscribed ? (
          <p className="mt-6 text-lg">🎉 Thanks! Your code is on its way to {email}.</p>
        ) : (
          <form onSubmit={handleSubscribe} className="mt-6 max-w-md mx-auto flex gap-2">
            <input
              type="email"
              required
              value={email}
              onChange={(e) => setEmail(e.target.value)}
              placeholder="you@example.com"
              className="flex-1 min-w-0 px-5 py-3 rounded-full bg-white bg-opacity-20 placeholder-white placeholder-opacity-70 focus:outline-none focus:ring-2 focus:ring-white"
            />
            <button className="px-6 py-3 bg-white text-emerald-700 font-semibold rounded-full">Subscribe</button>
          </form>
        )}
      </section>

      <footer className="py-8 px-6 bg-stone-900 text-stone-400 text-sm flex flex-wrap items-center justify-between gap-4">
        <p>&copy; {new Date().getFullYear()} Sprout. All rights reserved.</p>
        <div className="flex space-x-4">
          {[Twitter, Instagram, Linkedin].map((Icon, i) => (
            <a key={i} href="#" className="hover:text-white"><Icon size={18} /></a>
          ))}
        </div>
      </footer>
    </div>
  );
}

function SectionTitle({ eyebrow, title }) {
  return (
    <div className="text-center mb-12">
      <p className="text-sm font-semibold tracking-widest uppercase text-emerald-600">{eyebrow}</p>
      <h2 className="mt-2 text-3xl md:text-4xl font-bold text-stone-900">{title}</h2>
    </div>
  );
}

// Counts up once it scrolls into view
function Counter({ end, suffix, label }) {
  const ref = useRef(null);
  const [value, setValue] = useState(0);

  useEffect(() => {
    let frame;
    const observer = new IntersectionObserver(([entry]) => {
      if (!entry.isIntersecting) return;
      observer.disconnect();
      const start = performance.now();
      const step = () => {
        const progress = Math.min((performance.now() - start) / 900, 1);
        setValue(Math.round(end * progress));
        if (progress < 1) frame = requestAnimationFrame(step);
      };
      step();
    });
    observer.observe(ref.current);
    return () => {
      observer.disconnect();
      cancelAnimationFrame(frame);
    };
  }, [end]);

  return (
    <div ref={ref}>
      <div className="text-3xl font-bold tabular-nums">{value}{suffix}</div>
      <div className="text-sm text-emerald-200">{label}</div>
    </div>
  );
}
