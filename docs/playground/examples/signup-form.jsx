// Model-written example: a sign-up form with validation and a password strength meter.
import React, { useState } from 'react';
import { Eye, EyeOff, Check, X, Mail, Lock, User, Loader2, CheckCircle2, Github } from 'lucide-react';

const passwordRules = [
  { id: 'length', label: 'At least 8 characters', test: (pw) => pw.length >= 8 },
  { id: 'upper', label: 'One uppercase letter', test: (pw) => /[A-Z]/.test(pw) },
  { id: 'number', label: 'One number', test: (pw) => /\d/.test(pw) },
  { id: 'special', label: 'One special character', test: (pw) => /[!@#$%^&*(),.?":{}|<>]/.test(pw) },
];

const Field = ({ label, name, icon: Icon, error, children, ...props }) => (
  <div>
    <label htmlFor={name} className="block text-sm font-medium text-gray-700 mb-1">
      {label}
    </label>
    <div className="relative">
      <Icon className="absolute left-3 top-1/2 transform -translate-y-1/2 text-gray-400" size={18} />
      <input
        id={name}
        name={name}
        aria-invalid={!!error}
        className={`w-full pl-10 pr-10 py-2 border rounded-lg placeholder-gray-400 focus:outline-none focus:ring-2 transition ${
          error ? 'border-red-400 focus:ring-red-200' : 'border-gray-300 focus:ring-blue-500 focus:ring-opacity-40'
        }`}
        {...props}
      />
      {children}
    </div>
    {error && <p role="alert" className="mt-1 text-xs text-red-600">{error}</p>}
  </div>
);

const SignupForm = () => {
  const [formData, setFormData] = useState({ name: '', email: '', password: '', terms: false });
  const [errors, setErrors] = useState({});
  const [showPassword, setShowPassword] = useState(false);
  const [status, setStatus] = useState('idle'); // idle | submitting | success

  const strength = passwordRules.filter((rule) => rule.test(formData.password)).length;
  const strengthColors = ['bg-red-500', 'bg-orange-500', 'bg-yellow-500', 'bg-green-500'];

  const handleChange = (e) => {
    const { name, value, type, checked } = e.target;
    setFormData((prev) => ({ ...prev, [name]: type === 'checkbox' ? checked : value }));
    if (errors[name]) {
      setErrors((prev) => ({ ...prev, [name]: undefined }));
    }
  };

  const validate = () => {
    const newErrors = {};
    if (!formData.name.trim()) newErrors.name = 'Please enter your name';
    if (!/^[^\s@]+@[^\s@]+\.[^\s@]+$/.test(formData.email)) newErrors.email = 'Enter a valid email address';
    if (strength < 3) newErrors.password = 'Choose a stronger password';
    if (!formData.terms) newErrors.terms = 'You must accept the terms';
    setErrors(newErrors);
    return Object.keys(newErrors).length === 0;
  };

  const handleSubmit = async (e) => {
    e.preventDefault();
    if (!validate()) return;
    setStatus('submitting');
    // Simulate an API call
    await new Promise((resolve) => setTimeout(resolve, 600));
    console.log('Account created for', formData.email);
    setStatus('success');
  };

  if (status === 'success') {
    return (
      <div className="min-h-screen flex items-center justify-center bg-gradient-to-br from-blue-50 to-indigo-100 p-4">
        <div className="bg-white rounded-2xl shadow-xl p-10 max-w-md w-full text-center">
          <CheckCircle2 className="mx-auto text-green-500 mb-4" size={56} />
          <h2 className="text-2xl font-bold text-gray-900">Welcome, {formData.name.split(' ')[0]}!</h2>
          <p className="text-gray-600 mt-2">
            We've sent a confirmation link to <strong>{formData.email}</strong>.
          </p>
        </div>
      </div>
    );
  }

  return (
    <div className="min-h-screen flex items-center justify-center bg-gradient-to-br from-blue-50 to-indigo-100 p-4">
      <div className="bg-white rounded-2xl shadow-xl p-8 max-w-md w-full">
        <h1 className="text-2xl font-bold text-gray-900">Create your account</h1>
        <p className="text-sm text-gray-500 mt-1 mb-5">Start your 14-day free trial. No credit card required.</p>

        <form onSubmit={handleSubmit} className="space-y-4" noValidate>
          <Field label="Full name" name="name" icon={User} placeholder="Your name" value={formData.name} onChange={handleChange} error={errors.name} />
          <Field label="Email" name="email" type="email" icon={Mail} placeholder="you@example.com" value={formData.email} onChange={handleChange} error={errors.email} />
          <Field
            label="Password"
            name="password"
            type={showPassword ? 'text' : 'password'}
            icon={Lock}
            placeholder="••••••••"
            value={formData.password}
            onChange={handleChange}
            error={errors.password}
          >
            <button
              type="button"
              aria-label="Toggle password visibility"
              onClick={() => setShowPassword(!showPassword)}
              className="absolute inset-y-0 right-0 pr-3 flex items-center text-gray-400 hover:text-gray-600"
            >
              {showPassword ? <EyeOff size={18} /> : <Eye size={18} />}
            </button>
          </Field>

          {formData.password && (
            <div>
              <div className="flex space-x-1 mb-2">
                {[...Array(4)].map((_, i) => (
                  <div key={i} className={`h-1.5 flex-1 rounded-sm ${i < strength ? strengthColors[strength - 1] : 'bg-gray-200'}`} />
                ))}
              </div>
              <ul className="grid grid-cols-2 gap-1">
                {passwordRules.map((rule) => {
                  const passed = rule.test(formData.password);
                  return (
                    <li key={rule.id} className={`flex items-center text-xs ${passed ? 'text-green-600' : 'text-gray-400'}`}>
                      {passed ? <Check size={12} className="mr-1" /> : <X size={12} className="mr-1" />}
                      {rule.label}
                    </li>
                  );
                })}
              </ul>
            </div>
          )}

          <div>
            <label className="flex items-center text-sm text-gray-600">
              <input type="checkbox" name="terms" checked={formData.terms} onChange={handleChange} className="h-4 w-4 mr-2 rounded accent-blue-600" />
              <span>
                I agree to the <a href="#" className="text-blue-600 hover:underline">Terms &amp; Conditions</a>
              </span>
            </label>
            {errors.terms && <p role="alert" className="mt-1 text-xs text-red-600">{errors.terms}</p>}
          </div>

          <button
            type="submit"
            disabled={status === 'submitting'}
            className="w-full py-2.5 bg-blue-600 text-white font-semibold rounded-lg shadow-sm hover:bg-blue-700 disabled:opacity-60 transition-colors"
          >
            Create account
          </button>
          {status === 'submitting' && <Loader2 className="animate-spin mx-auto text-blue-600" size={20} />}
        </form>

        <div className="flex items-center my-4">
          <div className="flex-grow border-t" />
          <span className="flex-shrink mx-3 text-xs text-gray-400 uppercase">or</span>
          <div className="flex-grow border-t" />
        </div>
        <button className="w-full flex items-center justify-center gap-2 py-2 border rounded-lg text-sm font-medium text-gray-700 hover:bg-gray-50">
          <Github size={16} /> Continue with GitHub
        </button>
      </div>
    </div>
  );
};

export default SignupForm;
